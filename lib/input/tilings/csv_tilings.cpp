#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/input/csv_reader.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"
#include "tilingcalc/input/tilings/row.hpp"

namespace tilingcalc {
namespace {

// Without the apostrophe that keeps a spreadsheet from taking text for a formula.
std::string unguarded(std::string cell) {
  if (cell.size() > 1 && cell[0] == '\'' && std::string_view("=+-@").find(cell[1]) != std::string_view::npos)
    cell.erase(0, 1);
  return cell;
}

Slots header_slots(const CsvReader& reader, const std::string& source) try {
  std::vector<std::string> names = reader.header();
  for (std::string& name : names) name = unguarded(name);
  Slots slots = slots_of(names);
  if (!slots.has_results()) {
    throw InputError("no column is a tiling field, such as baseM; `tilingcalc sweep` tiles a table of requests");
  }
  return slots;
} catch (const InputError& error) {
  throw InputError(place_in(source, reader.header_line()), error.what());
}

// Editors drop empty cells at the end of a row, so a short row is not always cut. It is when it stops among its fields,
// or when results are missing and either we wrote the file or the file ends there.
bool is_cut_short(const Slots& slots, const CsvRow& row) {
  if (row.cells.size() >= slots.list.size()) return false;
  const auto given = std::span(slots.list).first(row.cells.size()),
             missing = std::span(slots.list).subspan(given.size());
  const auto is_field = [](const Slot& slot) { return slot.kind == SlotKind::field; };
  if (std::ranges::any_of(given, is_field) && std::ranges::any_of(missing, is_field)) return true;
  const bool is_ours = std::ranges::count(slots.list, "schema", &Slot::name) != 0;
  if (row.has_end) return is_ours && std::ranges::count(missing, "estimate.calibrated", &Slot::name) != 0;
  return is_ours || std::ranges::any_of(missing, [](const Slot& slot) {
           return slot.kind != SlotKind::carried && slot.kind != SlotKind::key;
         });
}

// Notes and a command's commentary bear on no result.
bool is_remark(const Slot& slot) {
  const std::string_view first = std::string_view(slot.name).substr(0, slot.name.find('.'));
  return first == "notes" || std::ranges::count(extra::kCommentary, first) != 0;
}

// Where semicolons part the cells, a spreadsheet writes 12.5 as 12,5.
void restore_decimal_point(std::string& cell) {
  if (std::ranges::count(cell, ',') == 1 && cell.find_first_not_of("0123456789,") == std::string::npos)
    std::ranges::replace(cell, ',', '.');
}

bool holds_fractions(const Slot& slot) {
  if (same_name(slot.name, extra::kMeasured)) return true;
  if (slot.kind != SlotKind::column && slot.kind != SlotKind::shortened) return false;
  const std::string_view group = record_columns()[slot.index].first_name();
  return group == "estimate" || group == "measured_tiling";
}

}  // namespace

int64_t read_csv_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  CsvReader reader(input, source, is_record_name);
  const Slots slots = header_slots(reader, source);
  std::vector<Value> values(slots.list.size());
  for (CsvRow row;;) {
    try {
      if (!reader.next(row)) return reader.commented_rows();
    } catch (const UnclosedQuote&) {
      take(unreadable_entry(row.line, fmt::format("{}; is the row cut short?", UnclosedQuote::kCause)));
      continue;
    }
    const size_t count = row.cells.size();
    while (row.cells.size() > values.size() && row.cells.back().empty()) row.cells.pop_back();
    if (const bool is_short = is_cut_short(slots, row); is_short || row.cells.size() > values.size()) {
      take(unreadable_entry(row.line, fmt::format("the row {}has {} cells, and the header {}",
                                                  is_short ? "is cut short: it " : "", count, values.size())));
      continue;
    }
    row.cells.resize(values.size());
    TilingEntry entry{row.line};
    entry.may_be_cut =
        !row.has_end && (count < values.size() || (count == values.size() && !is_remark(slots.list.back())));
    for (size_t i = 0; i < values.size(); ++i) {
      if (reader.separator() == ';' && holds_fractions(slots.list[i])) restore_decimal_point(row.cells[i]);
      const bool is_blank = row.cells[i].empty() || slots.list[i].name.empty();
      values[i] = is_blank ? Value() : Value(unguarded(std::move(row.cells[i])));
    }
    read_row(slots, values, offset, std::move(entry), take);
  }
}

}  // namespace tilingcalc
