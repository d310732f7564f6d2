#include "tilingcalc/report/sweep/row_format.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/report/record_cpp.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/sweep/compact_table.hpp"
#include "tilingcalc/report/sweep/field_choice.hpp"

namespace tilingcalc {
namespace {

std::vector<Column> all_columns(const SweepLayout& layout, std::span<const Record> first) {
  std::vector<Column> columns = csv_columns();
  if (layout.from_file) {
    columns.push_back({extra::kLine, [](const Record& record) {
                         const Value* line = record.status == Status::ok ? nullptr : record.extras.find(extra::kLine);
                         return line != nullptr ? *line : Value();
                       }});
  }
  for (Column& extra : extra_columns(first)) {
    if (extra.path != extra::kLine) columns.push_back(std::move(extra));
  }
  return columns;
}

std::vector<Column> chosen_columns(const SweepLayout& layout, std::span<const Record> first) try {
  return choose_columns(all_columns(layout, first), layout.fields);
} catch (const InputError& error) {
  throw InputError("--fields", error.what());
}

// A record that is not ok keeps its line and its reason, whatever was chosen.
Value chosen_values(std::span<const Column> chosen, const Record& record) {
  Value whole = record.status == Status::ok ? Value() : to_value(record), object;
  for (const Column& column : chosen) object.add(column.path, column.read(record));
  for (const char* name : {"status", extra::kLine, "findings"}) {
    const Value* value = whole.find(name);
    if (value != nullptr && std::ranges::count(object.keys(), name) == 0) object.add(name, *value);
  }
  return object;
}

}  // namespace

RowFormat row_format(const SweepLayout& layout, std::span<const Record> first) {
  const std::vector<Column> chosen = layout.fields.empty() ? std::vector<Column>() : chosen_columns(layout, first);
  RowFormat format;
  if (layout.format == "table" || layout.format == "markdown") {
    const CompactTable table(first, layout.swept, chosen, layout.style, layout.format == "markdown");
    format.header = table.header();
    format.append_row = [table](std::string& out, const Record& record) { table.append_row(out, record); };
  } else if (layout.format == "cpp") {
    format = {cpp_array_start("kTilings"), "", "};\n"};
    format.append_row = [](std::string& out, const Record& record) { out += cpp_array_element(record); };
  } else if (layout.format == "csv") {
    const std::vector<Column> columns = chosen.empty() ? all_columns(layout, first) : chosen;
    append_csv_header(format.header, columns);
    format.append_row = [columns](std::string& out, const Record& record) { append_csv_row(out, columns, record); };
    format.drops_later_extras = chosen.empty();
  } else {
    const bool is_list = layout.format == "json";
    if (is_list) format = {"[\n", ",\n", "\n]\n"};
    format.append_row = [chosen, is_list](std::string& out, const Record& record) {
      out.append(to_json(chosen.empty() ? to_value(record) : chosen_values(chosen, record)))
          .append(is_list ? "" : "\n");
    };
  }
  return format;
}

}  // namespace tilingcalc
