#include <fmt/core.h>

#include "tilingcalc/input/requests/request_columns.hpp"
#include "tilingcalc/input/requests/tables.hpp"

namespace tilingcalc {
namespace {

RequestColumns columns_of(const CsvReader& table, std::string_view place) try {
  return RequestColumns(table.header());
} catch (const InputError& error) {
  throw InputError(place, error.what());
}

}  // namespace

void read_request_table(CsvReader& table, RequestReading& reading) {
  const std::string place = place_in(reading.source, table.header_line());
  const RequestColumns columns = columns_of(table, place);
  if (!columns.has_keys()) throw InputError(place, "no column is a request key, such as m, n or k");
  for (const std::string& warning : columns.warnings()) reading.remark(fmt::format("warning: {}: {}", place, warning));
  const auto read = [&](const CsvRow& cells) {
    RequestRow row{.line = cells.line};
    for (size_t i = 0; i < cells.cells.size(); ++i) columns.read(i, std::string_view(cells.cells[i]), row);
    reading.take(std::move(row));
  };
  for_each_row(table, read, reading.take);
}

}  // namespace tilingcalc
