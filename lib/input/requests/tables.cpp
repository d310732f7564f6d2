#include "tilingcalc/input/requests/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

void for_each_row(CsvReader& table, const std::function<void(CsvRow&)>& take,
                  const std::function<void(RequestRow)>& refuse) {
  const size_t width = table.header().size();
  const bool is_ours = std::ranges::count(table.header(), "schema") != 0;
  for (CsvRow row;;) {
    try {
      if (!table.next(row)) return;
    } catch (const UnclosedQuote&) {
      refuse({.line = row.line, .error = std::string(UnclosedQuote::kCause)});
      continue;
    }
    while (row.cells.size() > width && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.size() > width) {
      refuse({.line = row.line,
              .error = fmt::format("{} cells under a header of {}; a cell that holds the separator needs quotes",
                                   row.cells.size(), width)});
      continue;
    }
    // Our own rows have every cell, and a key that was cut off would pass for its default.
    if (is_ours && !row.has_end && row.cells.size() < width) {
      refuse(
          {.line = row.line,
           .error = fmt::format("the row is cut short: it has {} cells, and the header {}", row.cells.size(), width)});
      continue;
    }
    row.cells.resize(width);
    take(row);
  }
}

std::optional<size_t> find_column(const CsvReader& table, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    for (size_t column = 0; column < table.header().size(); ++column) {
      if (!name.empty() && same_name(table.header()[column], name)) return column;
    }
  }
  return std::nullopt;
}

std::optional<double> parse_measurement(const CsvReader& table, std::string cell) {
  if (cell.empty() || same_name(cell, "N/A")) return std::nullopt;
  // Of a comma and a point, the first parts thousands. A comma alone is the decimal sign where semicolons part cells.
  const size_t comma = cell.find(','), point = cell.find('.');
  const bool has_both = comma != std::string::npos && point != std::string::npos;
  if (has_both) std::erase(cell, comma < point ? ',' : '.');
  if (has_both || table.separator() == ';') std::ranges::replace(cell, ',', '.');
  const double number = Value(cell).as_real();
  if (number < 0) throw InputError(in_quotes(cell) + " is negative");
  return number;
}

}  // namespace tilingcalc
