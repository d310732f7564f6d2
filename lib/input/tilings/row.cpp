#include "tilingcalc/input/tilings/row.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/extras_tree.hpp"
#include "tilingcalc/input/tilings/locate.hpp"

namespace tilingcalc {
namespace {

// The columns that tell the reader something.
struct Landmarks {
  const Column *schema = column_at("schema"), *tiler = column_at("tiler"), *status = column_at("status");
  // A chip can be rebuilt only from all of these.
  ColumnSet chip;

  Landmarks() {
    chip.set(index_of(*column_at("resolved.cores")));
    for (const Buffer buffer : kBuffers)
      chip.set(index_of(*column_at(fmt::format("resolved.{}_size", name_of(buffer)))));
  }
};

const Landmarks& landmarks() {
  static const Landmarks found;
  return found;
}

struct Row {
  TilingEntry& entry;
  ExtrasTree extras;
  const Value* data = nullptr;

  void read(const Slot& slot, const Value& value);
  void read_column(const Slot& slot, const Value& value);
};

void Row::read_column(const Slot& slot, const Value& value) {
  const Column& column = record_columns()[slot.index];
  const bool is_shortened = slot.kind == SlotKind::shortened;
  if (is_shortened) extras.add(slot.name, value);
  try {
    entry.set(column, value);
  } catch (const InputError&) {
    // Under these names, anything else is the user's own.
    if (&column == landmarks().status) return extras.add("input_status", value);
    if (is_shortened) return;
    throw;
  }
  if (is_shortened) entry.short_names.push_back(slot.name);
  if (&column == landmarks().tiler) entry.tiler = value.as_integer();
}

void Row::read(const Slot& slot, const Value& value) {
  Record& record = entry.record;
  switch (slot.kind) {
    case SlotKind::carried: return extras.add(slot.name, value);
    case SlotKind::key: record.request.take(kKeys[slot.index], value); return;
    case SlotKind::field: return set_field(record, kFields[slot.index], value.as_integer(INT32_MIN, INT32_MAX));
    case SlotKind::column:
    case SlotKind::shortened: return read_column(slot, value);
    case SlotKind::tiling_data:
      if (data == nullptr) data = &value;
      return extras.add(slot.name, value);
  }
}

}  // namespace

void read_row(const Slots& slots, std::span<const Value> values, const Offset& offset, TilingEntry entry,
              const TakeEntry& take) {
  Row row{entry};
  std::string fault;
  for (size_t i = 0; i < values.size(); ++i) {
    const Slot& slot = slots.list[i];
    if (values[i].is_null()) {
      // An empty cell is an empty list of remarks.
      const bool is_list = slot.kind == SlotKind::column && record_columns()[slot.index].part == RecordPart::remarks;
      if (is_list) entry.given.set(slot.index);
      continue;
    }
    try {
      row.read(slot, values[i]);
    } catch (const InputError& error) {
      if (fault.empty()) fault = fmt::format("{}: {}", printable(slot.name), error.what());
    }
  }
  Record& record = entry.record;
  record.soc = record.request.text(Key::soc);
  record.extras = row.extras.take();
  if ((entry.given & landmarks().chip) != landmarks().chip) record.resolved.reset();
  entry.remarks = slots.remarks;
  if (!fault.empty() && record.status != Status::invalid) mark_unreadable(entry, fault);

  // Our own record of an operator has been searched already.
  const bool wants_search = offset.bytes || offset.all || !entry.gives(*landmarks().schema);
  if (entry.unreadable || record.tiling || row.data == nullptr || !wants_search) return take(std::move(entry));
  const Dump dump = decode_dump(row.data->kind() == Value::Kind::text ? row.data->as_text() : to_json(*row.data));
  locate_tilings(dump, offset, std::move(entry), take);
}

}  // namespace tilingcalc
