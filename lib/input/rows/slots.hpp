// Where each column of a table, or each member of a JSON object, goes. Names are matched in any letter case, so some
// fit both a request key and a field (m and M, base_m and baseM); the other names decide which is meant.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/input/file_form.hpp"

namespace tilingcalc {

// These fields repeat a request key, and stand for it in a row that lacks the key.
inline constexpr std::array<std::pair<Field, Key>, 4> kFieldsOfRequest{
    {{Field::M, Key::m}, {Field::N, Key::n}, {Field::Ka, Key::k}, {Field::isBias, Key::bias}}};

enum class SlotKind : uint8_t {
  // The user's own, which goes to the output.
  carried,
  key,
  // A key that counts only where the row leaves its other column empty.
  spare_key,
  // An everyday word such as `type`, or another spelling beside our own. It is carried, and may give the key too.
  likely_key,
  field,
  column,
  // A column by its last name. That may be the user's own word, so it is carried as well.
  shortened,
  tiling_data,
  // An earlier result, which the command will make again.
  replaced,
  earlier_status
};

struct Slot {
  SlotKind kind = SlotKind::carried;
  // The Key, the Field, or the place in record_columns().
  size_t index = 0;
  std::string name;
  // Among requests, this is the name in the output.
  std::string carried_as;
};

struct Slots {
  std::vector<Slot> list;
  // These are about names that may not do what the user meant.
  std::vector<std::string> remarks;
  // We wrote the file, so a column that it carries was no part of the request.
  bool is_ours = false;
};

bool has_kind(std::span<const Slot> slots, SlotKind kind);

// Tells whether the name is the estimated time's, whole or shortened.
bool is_time_name(std::string_view name);
// Tells whether the name means anything to us.
bool is_record_name(std::string_view name);

// Throws InputError, without a place, when two names mean the same or one looks misspelt, and when tilings are sought
// among mere requests.
Slots slots_of(std::span<const std::string> names, Sought sought);

}  // namespace tilingcalc
