#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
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

// Editors drop empty cells at the end of a row, but a row that stops among its fields has been cut.
bool is_misshapen(const Slots& slots, const std::vector<std::string>& cells) {
  if (cells.size() >= slots.list.size()) {
    return !std::all_of(cells.begin() + std::ssize(slots.list), cells.end(), std::mem_fn(&std::string::empty));
  }
  const auto is_field = [](const Slot& slot) { return slot.kind == SlotKind::field; };
  const auto end = slots.list.begin() + std::ssize(cells);
  return std::any_of(slots.list.begin(), end, is_field) && std::any_of(end, slots.list.end(), is_field);
}

}  // namespace

void read_csv_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  CsvReader reader(input, source, is_record_name);
  const Slots slots = header_slots(reader, source);
  std::vector<Value> values(slots.list.size());
  for (CsvRow row;;) {
    try {
      if (!reader.next(row)) return;
    } catch (const UnclosedQuote&) {
      take(unreadable_entry(row.line, std::string(UnclosedQuote::kCause)));
      continue;
    }
    if (is_misshapen(slots, row.cells)) {
      take(unreadable_entry(row.line,
                            fmt::format("the row has {} cells, and the header {}", row.cells.size(), values.size())));
      continue;
    }
    row.cells.resize(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      const bool is_blank = row.cells[i].empty() || slots.list[i].name.empty();
      values[i] = is_blank ? Value() : Value(unguarded(std::move(row.cells[i])));
    }
    read_row(slots, values, offset, {row.line}, take);
  }
}

}  // namespace tilingcalc
