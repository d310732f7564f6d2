#include "tilingcalc/input/rows/row.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/rows/runtime_kb.hpp"
#include "tilingcalc/input/rows/tiling_copies.hpp"
#include "tilingcalc/input/tilings/locate.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

// A table has flattened the extras to dotted paths, and this makes them a tree again. A name that clashes with the
// record's own members, or with an earlier one, is changed until it does not.
void add_at_path(Value& tree, std::string_view path, const Value& value, size_t depth = 0) {
  const size_t dot = depth < limits::kNesting / 2 ? path.find('.') : std::string_view::npos;
  const bool is_leaf = dot == std::string_view::npos;
  std::string name(path.substr(0, dot));
  if (depth == 0 && (name == kRunnersUp || (is_record_group(name) && name == lower_case(name))))
    name.insert(0, "input_");
  Value* member = tree.member(name);
  while (member != nullptr && (is_leaf || !member->is_object())) member = tree.member(name += '_');
  if (member == nullptr) member = &tree.add(std::move(name), is_leaf ? value : Value::object());
  if (!is_leaf) add_at_path(*member, path.substr(dot + 1), value, depth + 1);
}

bool is_value_of(Key key, const Value& value) try {
  return key == Key::soc ? find_profile(value.as_text()) != nullptr : Request().take(key, value).has(key);
} catch (const InputError&) {
  return false;
}

void carry(const Slot& slot, const Value& value, Sought sought, Case& row) {
  if (sought == Sought::requests) {
    // An empty value keeps its column in the output, but spreadsheets pad a table with columns that have no name.
    if (!slot.name.empty() || value != Value("")) row.record.extras.add(slot.carried_as, value);
  } else if (!slot.name.empty() && !value.is_null()) {
    add_at_path(row.record.extras, slot.name, value);
  } else if (sought == Sought::timings && same_name(slot.name, extra::kMeasured)) {
    // An empty time is another mistake than a missing column, and no other column may stand in for it.
    add_at_path(row.record.extras, slot.name, "");
  }
}

void read_column(const Slot& slot, const Value& value, Case& row) {
  const Column& column = record_columns()[slot.index];
  const bool is_shortened = slot.kind == SlotKind::shortened;
  try {
    row.set(column, value);
  } catch (const InputError&) {
    // Under these names, anything else is the user's own.
    if (column.path == "status") return add_at_path(row.record.extras, "input_status", value);
    if (is_shortened) return;
    throw;
  }
  if (is_shortened) row.short_names.push_back(slot.name);
  if (column.path == "tiler") row.tiler = value.as_integer();
}

void read_likely_key(const Slot& slot, const Value& value, const Slots& slots, Request& request) {
  const Key key = kKeys[slot.index];
  // A value such as a precision of 0.001 is the user's own, unless the row has nothing else for the key.
  if (!is_value_of(key, value) && (request.has(key) || !key_meant_by(slot.name))) return;
  if (!request.has(key)) request.take(key, value);
  if (!contradicts(request, key, value)) return;
  const auto first = std::ranges::find_if(slots.list, [&](const Slot& other) {
    return other.index == slot.index && &other != &slot &&
           (other.kind == SlotKind::key || other.kind == SlotKind::likely_key);
  });
  throw InputError(fmt::format("{} contradicts {} {}; keep one of them", in_quotes(value.as_text()),
                               printable(first->name), in_quotes(request.text(key))));
}

void read_empty_value(const Slot& slot, Sought sought, Case& row) {
  if (sought == Sought::tilings) {
    const bool is_field = slot.kind == SlotKind::field;
    row.empty_names.push_back(is_field ? "tiling." + std::string(name_of(kFields[slot.index])) : slot.name);
  }
  // An empty cell is an empty list of remarks.
  if (slot.kind == SlotKind::column && record_columns()[slot.index].part == RecordPart::remarks)
    row.given.set(slot.index);
}

void read_value(const Slot& slot, const Value& value, Sought sought, Case& row) {
  Record& record = row.record;
  if (slot.kind == SlotKind::carried || slot.kind == SlotKind::likely_key) carry(slot, value, sought, row);
  if (value.is_null()) return read_empty_value(slot, sought, row);
  switch (slot.kind) {
    case SlotKind::carried:
      if (sought != Sought::requests && same_name(slot.name, kTilingEnable)) read_kernel_choice(value, row);
      return;
    case SlotKind::spare_key:
      if (record.request.has(kKeys[slot.index])) return;
      [[fallthrough]];
    case SlotKind::key:
      if (value != Value("")) record.request.take(kKeys[slot.index], value);
      return;
    case SlotKind::field: return set_field(record, kFields[slot.index], value.as_integer(INT32_MIN, INT32_MAX));
    case SlotKind::shortened: carry(slot, value, sought, row); [[fallthrough]];
    case SlotKind::column: return read_column(slot, value, row);
    case SlotKind::tiling_data: return carry(slot, value, sought, row);
    case SlotKind::earlier_status:
      // Its bad cell was written out empty, and would now pass for the default.
      if (same_name(value.as_text(), name_of(Status::invalid)))
        throw InputError("the row was invalid in the run that wrote it; correct it, and empty its status");
      return;
    default: return;
  }
}

}  // namespace

bool contradicts(const Request& request, Key key, const Value& value) {
  const std::string first = request.text(key), second = Request().take(key, value).text(key);
  if (key == Key::soc && (covers_chip(first, second) || covers_chip(second, first))) return false;
  return request.has(key) && !second.empty() && first != second;
}

void read_row(const Slots& slots, std::span<const Value> values, const Reading& reading, Case row, std::string fault) {
  Record& record = row.record;
  const auto for_each_value = [&](const auto& read) {
    for (size_t i = 0; i < values.size(); ++i) {
      try {
        read(slots.list[i], values[i]);
      } catch (const InputError& error) {
        if (fault.empty())
          fault = fmt::format("{}: {}", printable(without_prefix(slots.list[i].name, "request.")), error.what());
      }
    }
  };
  for_each_value([&](const Slot& slot, const Value& value) { read_value(slot, value, reading.sought, row); });
  // These are read last, once the keys that they may repeat are known.
  const Value* data = nullptr;
  for_each_value([&](const Slot& slot, const Value& value) {
    if (slot.kind == SlotKind::likely_key && !value.is_null()) read_likely_key(slot, value, slots, record.request);
    if (slot.kind == SlotKind::tiling_data && !value.is_null() && data == nullptr) data = &value;
  });
  if (!fault.empty() && record.status != Status::invalid) row.refuse(fault);
  if (reading.sought == Sought::requests) return reading.take(std::move(row));
  record.soc = record.request.text(Key::soc);
  // A chip can be rebuilt only from all of its figures.
  const auto is_lacking = [&](const Column& column) {
    return !row.gives(column) && column.path.starts_with("resolved.");
  };
  if (record.resolved && std::ranges::any_of(record_columns(), is_lacking)) record.resolved.reset();
  row.notes.insert(row.notes.end(), slots.remarks.begin(), slots.remarks.end());
  // An operator that was launched has a list of workspaces, so an empty cell says that it asked for none.
  const bool is_launched = record.tiling_key && record.extras.has(extra::kTilingOffset);
  if (is_launched && !record.workspace_sizes && std::ranges::count(slots.list, "workspace_sizes", &Slot::name) != 0)
    record.workspace_sizes.emplace();
  if (row.error.empty()) compare_tiling_copies(record);

  // Our own record of an operator has been searched already.
  const bool wants_search = reading.offset.bytes || reading.offset.all || !row.gives(*column_at("schema"));
  if (!row.error.empty() || record.tiling || data == nullptr || !wants_search) return reading.take(std::move(row));
  const Dump dump = decode_dump(data->kind() == Value::Kind::text ? data->as_text() : to_json(*data));
  locate_tilings(dump, reading.offset, std::move(row), reading.take);
}

}  // namespace tilingcalc
