#include "tilingcalc/report/record_json.hpp"

#include <algorithm>

#include "tilingcalc/core/json.hpp"

namespace tilingcalc {
namespace {

// A group whose members are all null is itself null. The request leaves out the keys that are free.
void add_part(Value& object, const Record& record, RecordPart part) {
  if (part == RecordPart::request) return void(object.add("request", to_value(record.request)));
  const std::span<const Column> columns(std::ranges::lower_bound(record_columns(), part, {}, &Column::part),
                                        std::ranges::upper_bound(record_columns(), part, {}, &Column::part));
  for (auto column = columns.begin(); column != columns.end();) {
    if (!column->is_grouped()) {
      object.add(column->path, column->get(record));
      ++column;
      continue;
    }
    const std::string_view name = column->first_name();
    Value group;
    for (; column != columns.end() && column->first_name() == name; ++column)
      group.add(column->path.substr(name.size() + 1), column->get(record));
    object.add(std::string(name), std::ranges::all_of(group.items(), &Value::is_null) ? Value() : std::move(group));
  }
}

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

Value to_value(const Request& request) {
  Value object = Value::object();
  for (const Key key : kKeys) {
    if (request.has(key) && is_echoed(key)) object.add(std::string(name_of(key)), request.value(key));
  }
  return object;
}

Value to_value(const Record& record) {
  Value object;
  for (const RecordPart part : {RecordPart::heading, RecordPart::request, RecordPart::outcome, RecordPart::answer})
    add_part(object, record, part);
  if (!record.runners_up.empty()) {
    Value& list = object.add(kRunnersUp, Value::list());
    for (const Record& runner_up : record.runners_up)
      add_part(list.push(Value::object()), runner_up, RecordPart::answer);
  }
  add_part(object, record, RecordPart::remarks);
  for (const auto& [name, value] : record.extras.members()) object.add(name, value);
  return object;
}

RowFormat json_rows(JsonLayout layout, std::vector<Column> chosen) {
  const auto append_row = [layout, chosen = std::move(chosen)](std::string& out, const Record& record) {
    out += to_json(chosen.empty() ? to_value(record) : chosen_values(chosen, record), layout.is_indented ? 2 : -1);
    if (!layout.is_list) out += '\n';
  };
  return layout.is_list ? RowFormat{append_row, "[\n", ",\n", "\n]\n"} : RowFormat{append_row};
}

}  // namespace tilingcalc
