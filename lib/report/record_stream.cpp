#include "tilingcalc/report/record_stream.hpp"

#include <algorithm>
#include <utility>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_json.hpp"

namespace tilingcalc {
namespace {

// A record that is not ok keeps its line and its reason, whatever was chosen.
Value chosen_values(std::span<const Column> chosen, const Record& record) {
  Value whole = record.status == Status::ok ? Value() : to_value(record), object;
  for (const Column& column : chosen) object.add(column.path, column.get(record));
  for (const char* name : {"status", extra::kLine, "findings"}) {
    const Value* value = whole.find(name);
    if (value != nullptr && std::ranges::count(object.keys(), name) == 0) object.add(name, *value);
  }
  return object;
}

}  // namespace

RowFormat json_rows(JsonLayout layout, std::vector<Column> chosen) {
  const bool is_list = layout == JsonLayout::list_of_lines || layout == JsonLayout::indented_list;
  const int indent = layout == JsonLayout::indented_list || layout == JsonLayout::indented_object ? 2 : -1;
  RowFormat format = is_list ? RowFormat{"[\n", ",\n", "\n]\n"} : RowFormat{};
  format.append_row = [chosen = std::move(chosen), is_list, indent](std::string& out, const Record& record) {
    out += to_json(chosen.empty() ? to_value(record) : chosen_values(chosen, record), indent);
    if (!is_list) out += '\n';
  };
  return format;
}

RowFormat csv_rows(std::vector<Column> columns) {
  RowFormat format;
  append_csv_header(format.header, columns);
  format.append_row = [columns = std::move(columns)](std::string& out, const Record& record) {
    append_csv_row(out, columns, record);
  };
  return format;
}

std::string RecordStream::rows_text(std::span<const Record> records) const {
  std::string text;
  for (const Record& record : records) {
    text += format_.between_rows;
    format_.append_row(text, record);
  }
  return text;
}

std::string RecordStream::placed(std::string rows) {
  // The header takes the place of the first row's separator.
  if (!std::exchange(has_begun_, true)) rows.replace(0, format_.between_rows.size(), format_.header);
  return rows;
}

}  // namespace tilingcalc
