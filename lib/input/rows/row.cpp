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

// The columns that tell the reader something.
struct Landmarks {
  const Column *schema = column_at("schema"), *tiler = column_at("tiler"), *status = column_at("status");
  // A chip can be rebuilt only from all of these.
  ColumnSet chip;

  Landmarks() {
    for (const Column& column : record_columns()) chip.set(index_of(column), column.first_name() == "resolved");
  }
};

const Landmarks& landmarks() {
  static const Landmarks found;
  return found;
}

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

}  // namespace

bool contradicts(const Request& request, Key key, const Value& value) {
  const std::string first = request.text(key), second = Request().take(key, value).text(key);
  if (key == Key::soc && (covers_chip(first, second) || covers_chip(second, first))) return false;
  return request.has(key) && !second.empty() && first != second;
}

void RowReader::carry(const Slot& slot, const Value& value) {
  if (reading_.sought == Sought::requests) {
    // An empty value keeps its column in the output, but spreadsheets pad a table with columns that have no name.
    if (!slot.name.empty() || value != Value("")) row_.record.extras.add(slot.carried_as, value);
  } else if (!slot.name.empty() && !value.is_null()) {
    add_at_path(row_.record.extras, slot.name, value);
  } else if (reading_.sought == Sought::timings && same_name(slot.name, extra::kMeasured)) {
    // An empty time is another mistake than a missing column, and no other column may stand in for it.
    add_at_path(row_.record.extras, slot.name, "");
  }
}

void RowReader::read_column(const Slot& slot, const Value& value) {
  const Column& column = record_columns()[slot.index];
  const bool is_shortened = slot.kind == SlotKind::shortened;
  if (is_shortened) carry(slot, value);
  try {
    row_.set(column, value);
  } catch (const InputError&) {
    // Under these names, anything else is the user's own.
    if (&column == landmarks().status) return add_at_path(row_.record.extras, "input_status", value);
    if (is_shortened) return;
    throw;
  }
  if (is_shortened) row_.short_names.push_back(slot.name);
  if (&column == landmarks().tiler) row_.tiler = value.as_integer();
}

void RowReader::read_likely_key(const Slot& slot, const Value& value) try {
  Request& request = row_.record.request;
  const Key key = kKeys[slot.index];
  // A value such as a precision of 0.001 is the user's own, unless the row has nothing else for the key.
  if (!is_value_of(key, value) && (request.has(key) || !key_meant_by(slot.name))) return;
  if (!request.has(key)) request.take(key, value);
  if (!contradicts(request, key, value)) return;
  const auto first = std::ranges::find_if(slots_.list, [&](const Slot& other) {
    return other.index == slot.index && &other != &slot &&
           (other.kind == SlotKind::key || other.kind == SlotKind::likely_key);
  });
  refuse(slot, fmt::format("{} contradicts {} {}; keep one of them", in_quotes(value.as_text()), printable(first->name),
                           in_quotes(request.text(key))));
} catch (const InputError& error) {
  refuse(slot, error.what());
}

void RowReader::read_value(const Slot& slot, const Value& value) {
  Record& record = row_.record;
  switch (slot.kind) {
    case SlotKind::carried:
      if (reading_.sought != Sought::requests && same_name(slot.name, kTilingEnable)) read_kernel_choice(value, row_);
      return;
    case SlotKind::spare_key:
      if (record.request.has(kKeys[slot.index])) return;
      [[fallthrough]];
    case SlotKind::key:
      if (value != Value("")) record.request.take(kKeys[slot.index], value);
      return;
    case SlotKind::likely_key: return void(likely_.emplace_back(&slot, value));
    case SlotKind::field: return set_field(record, kFields[slot.index], value.as_integer(INT32_MIN, INT32_MAX));
    case SlotKind::column:
    case SlotKind::shortened: return read_column(slot, value);
    case SlotKind::tiling_data:
      if (data_.is_null()) data_ = value;
      return carry(slot, value);
    case SlotKind::earlier_status:
      // Its bad cell was written out empty, and would now pass for the default.
      if (same_name(value.as_text(), name_of(Status::invalid)))
        throw InputError("the row was invalid in the run that wrote it; correct it, and empty its status");
      return;
    default: return;
  }
}

void RowReader::read(const Slot& slot, const Value& value) try {
  if (slot.kind == SlotKind::carried || slot.kind == SlotKind::likely_key) carry(slot, value);
  if (!value.is_null()) return read_value(slot, value);
  if (reading_.sought == Sought::tilings) {
    const bool is_field = slot.kind == SlotKind::field;
    row_.empty_names.push_back(is_field ? "tiling." + std::string(name_of(kFields[slot.index])) : slot.name);
  }
  // An empty cell is an empty list of remarks.
  if (slot.kind == SlotKind::column && record_columns()[slot.index].part == RecordPart::remarks)
    row_.given.set(slot.index);
} catch (const InputError& error) {
  refuse(slot, error.what());
}

void RowReader::refuse(const Slot& slot, std::string_view why) {
  if (fault_.empty()) fault_ = fmt::format("{}: {}", printable(without_prefix(slot.name, "request.")), why);
}

void RowReader::finish() {
  Record& record = row_.record;
  for (const auto& [slot, value] : likely_) read_likely_key(*slot, value);
  if (!fault_.empty() && record.status != Status::invalid) row_.refuse(fault_);
  if (reading_.sought == Sought::requests) return reading_.take(std::move(row_));
  record.soc = record.request.text(Key::soc);
  if ((row_.given & landmarks().chip) != landmarks().chip) record.resolved.reset();
  row_.notes.insert(row_.notes.end(), slots_.remarks.begin(), slots_.remarks.end());
  // An operator that was launched has a list of workspaces, so an empty cell says that it asked for none.
  const bool is_launched = record.tiling_key && record.extras.has(extra::kTilingOffset);
  if (is_launched && !record.workspace_sizes && std::ranges::count(slots_.list, "workspace_sizes", &Slot::name) != 0)
    record.workspace_sizes.emplace();
  if (row_.error.empty()) compare_tiling_copies(record);

  // Our own record of an operator has been searched already.
  const bool wants_search = reading_.offset.bytes || reading_.offset.all || !row_.gives(*landmarks().schema);
  if (!row_.error.empty() || record.tiling || data_.is_null() || !wants_search) return reading_.take(std::move(row_));
  const Dump dump = decode_dump(data_.kind() == Value::Kind::text ? data_.as_text() : to_json(data_));
  locate_tilings(dump, reading_.offset, std::move(row_), reading_.take);
}

}  // namespace tilingcalc
