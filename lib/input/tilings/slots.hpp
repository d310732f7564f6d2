// Where each column of a table, or each member of a JSON record, goes. Names are matched in any letter case, so some
// fit both a request key and a field (m and M, base_m and baseM); the other names decide which is meant.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

enum class SlotKind : uint8_t {
  carried,
  key,
  field,
  resolved,
  figure,
  schema,
  tiler,
  op,
  status,
  tiling_key,
  kernel,
  block_dim,
  workspace_sizes,
  workspace_system,
  workspace_operator,
  findings,
  notes,
  tiling_data
};

struct Slot {
  SlotKind kind = SlotKind::carried;
  // The Key, the Field, or for `resolved` the Buffer, with the cores after the last.
  size_t index = 0;
  std::string name;
};

struct Slots {
  std::vector<Slot> list;
  // About names that look misspelt.
  std::vector<std::string> remarks;

  // As opposed to mere requests.
  bool has_results() const;
};

// Whether the name has a place other than the extras.
bool is_record_name(std::string_view name);

// Throws InputError, without a place, when two names mean the same.
Slots slots_of(std::span<const std::string> names);

}  // namespace tilingcalc
