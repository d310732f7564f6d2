#include "common/data_table.hpp"

#include <sstream>

#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/csv_reader.hpp"

namespace tilingcalc::tools {

std::string DataRow::operator[](const std::string& column) const {
  const auto found = cells.find(column);
  return found == cells.end() ? "" : found->second;
}

Request DataRow::request() const {
  Request request;
  for (const Key key : kKeys) request.parse(key, (*this)[std::string(name_of(key))]);
  if (!request.has(Key::dtype_b)) request.parse(Key::dtype_b, request.text(Key::dtype_a));
  return request;
}

Tiling DataRow::tiling(FieldSet& known) const {
  Tiling tiling;
  known = {};
  for (const Field field : kFields) {
    const std::string name(name_of(field));
    const std::string cell = (*this)[name] + (*this)["tiling." + name];
    if (cell.empty()) continue;
    tiling[field] = static_cast<int32_t>(parse_integer(cell, INT32_MIN, INT32_MAX));
    known.insert(field);
  }
  return tiling;
}

std::vector<DataRow> read_data(const std::string& path) {
  std::istringstream text(read_file(path));
  CsvReader reader(text, path, [](std::string_view /*column*/) { return true; });
  std::vector<DataRow> rows;
  for (CsvRow row; reader.next(row);) {
    DataRow& data = rows.emplace_back(DataRow{row.line});
    for (size_t i = 0; i < row.cells.size(); ++i) data.cells[reader.header()[i]] = row.cells[i];
  }
  return rows;
}

}  // namespace tilingcalc::tools
