// Where each column of a table, or each member of a JSON record, goes. Names are matched in any letter case, so some
// fit both a request key and a field (m and M, base_m and baseM); the other names decide which is meant.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc {

enum class SlotKind : uint8_t {
  carried,
  key,
  field,
  column,
  // A column by its last name. That may be the user's own word, so it is carried as well.
  shortened,
  tiling_data
};

struct Slot {
  SlotKind kind = SlotKind::carried;
  // The Key, the Field, or the place in record_columns().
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

// Whether the name is the estimated time's, whole or shortened.
bool is_time_name(std::string_view name);
// Whether the name has a place other than the extras.
bool is_record_name(std::string_view name);

// Throws InputError, without a place, when two names mean the same.
Slots slots_of(std::span<const std::string> names);

}  // namespace tilingcalc
