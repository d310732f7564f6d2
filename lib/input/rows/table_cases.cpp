#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/rows/row.hpp"

namespace tilingcalc {
namespace {

// Takes off the apostrophe that keeps a spreadsheet from taking text for a formula.
std::string unguarded(std::string cell) {
  if (cell.size() > 1 && cell[0] == '\'' && std::string_view("=+-@").find(cell[1]) != std::string_view::npos)
    cell.erase(0, 1);
  return cell;
}

Slots header_slots(const CsvReader& table, const Reading& reading) {
  const std::string place = place_in(reading.source, table.header_line());
  std::vector<std::string> names = table.header();
  for (std::string& name : names) name = unguarded(name);
  // Some programs write the header as a comment.
  if (names[0].starts_with('#') && is_record_name(names[0].substr(1))) names[0].erase(0, 1);
  Slots slots = at_place(place, [&] { return slots_of(names, reading.sought); });
  if (reading.sought != Sought::requests) return slots;
  if (!has_kind(slots.list, SlotKind::key)) throw InputError(place, "no column is a request key, such as m, n or k");
  for (const std::string& remark : slots.remarks) reading.remark(fmt::format("warning: {}: {}", place, remark));
  return slots;
}

// Editors drop empty cells at the end of a row, so a short row is not always cut. It is when it stops among its fields,
// or when results are missing and either we wrote the file or the file ends there.
bool is_cut_short(const Slots& slots, const CsvRow& row, Sought sought) {
  if (row.written >= slots.list.size()) return false;
  // Our own rows have every cell, and a key that was cut off would pass for its default.
  if (slots.is_ours && !row.has_end) return true;
  if (sought == Sought::requests) return false;
  const auto given = std::span(slots.list).first(row.written), missing = std::span(slots.list).subspan(row.written);
  if (has_kind(given, SlotKind::field) && has_kind(missing, SlotKind::field)) return true;
  if (row.has_end) return slots.is_ours && std::ranges::count(missing, "estimate.calibrated", &Slot::name) != 0;
  return has_kind(missing, SlotKind::field) || has_kind(missing, SlotKind::column) ||
         has_kind(missing, SlotKind::shortened) || has_kind(missing, SlotKind::tiling_data);
}

// Notes and a command's commentary bear on no result.
bool is_remark(const Slot& slot) {
  const std::string_view first = std::string_view(slot.name).substr(0, slot.name.find('.'));
  return first == "notes" || std::ranges::count(extra::kCommentary, first) != 0;
}

// A spreadsheet's last row may add up the sizes above it.
bool is_total(std::string_view label) { return is_among(label, {"total", "grand total", "合计", "总计"}); }

enum class Holds : uint8_t { text, whole_number, any_number, sizes };

Holds what_it_holds(const Slot& slot) {
  if (slot.kind == SlotKind::field || same_name(slot.name, extra::kCalls)) return Holds::whole_number;
  if (slot.kind == SlotKind::key) {
    const Key key = kKeys[slot.index];
    return is_number(key) || info_of(key).kind == KeyKind::flag ? Holds::whole_number : Holds::text;
  }
  if (same_name(slot.name, extra::kMeasured)) return Holds::any_number;
  if (slot.kind != SlotKind::column && slot.kind != SlotKind::shortened) return Holds::text;
  const Column& column = record_columns()[slot.index];
  if (column.path == "workspace_sizes") return Holds::sizes;
  return column.part == RecordPart::remarks ? Holds::text : Holds::any_number;
}

}  // namespace

void read_keyed_table(CsvReader& table, Reading& reading) {
  const Slots slots = header_slots(table, reading);
  const size_t width = slots.list.size();
  std::vector<Holds> holds(width);
  std::ranges::transform(slots.list, holds.begin(), what_it_holds);
  std::vector<Value> values(width);
  for (CsvRow row; table.next(row);) {
    if (row.error.empty() && is_cut_short(slots, row, reading.sought))
      row.error = fmt::format("the row is cut short: it has {} cells, and the header {}", row.written, width);
    if (!row.error.empty()) {
      reading.take(unreadable_case(row.line, row.error));
      continue;
    }
    if (slots.list[0].kind == SlotKind::carried && is_total(row.cells[0])) {
      reading.skip("total (a sum of the rows)");
      continue;
    }
    std::string fault;
    for (size_t i = 0; i < width; ++i) {
      const Slot& slot = slots.list[i];
      std::string& cell = row.cells[i];
      if (slot.kind == SlotKind::replaced) continue;
      // A list of sizes has spaces between them.
      const bool is_list = holds[i] == Holds::sizes && cell.find(' ') != std::string::npos;
      try {
        if (holds[i] != Holds::text && !is_list) cell = table.plain_number(cell, holds[i] == Holds::whole_number);
      } catch (const InputError& error) {
        if (fault.empty()) fault = printable(slot.name) + ": " + error.what();
      }
      values[i] = cell.empty() && slot.carried_as.empty() ? Value() : Value(unguarded(std::move(cell)));
    }
    const bool ends_in_value = row.written < width || (row.written == width && !is_remark(slots.list.back()));
    read_row(slots, values, reading, {.line = row.line, .may_be_cut = !row.has_end && ends_in_value}, std::move(fault));
  }
}

}  // namespace tilingcalc
