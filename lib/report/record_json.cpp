#include "tilingcalc/report/record_json.hpp"

#include <algorithm>

#include "tilingcalc/report/columns.hpp"

namespace tilingcalc {
namespace {

// A group whose members are all null is itself null.
void add_results(Value& object, const Record& record, bool is_runner_up) {
  const std::span<const Column> columns = result_columns();
  for (auto column = columns.begin(); column != columns.end();) {
    const size_t dot = column->path.find('.');
    if (is_runner_up && !column->follows_tiling) {
      ++column;
    } else if (dot == std::string::npos) {
      object.add(column->path, column->read(record));
      ++column;
    } else {
      const std::string prefix = column->path.substr(0, dot + 1);
      Value group;
      for (; column != columns.end() && column->path.starts_with(prefix); ++column) {
        group.add(column->path.substr(dot + 1), column->read(record));
      }
      object.add(prefix.substr(0, dot),
                 std::ranges::all_of(group.items(), &Value::is_null) ? Value() : std::move(group));
    }
  }
}

// Typed as the same name is in `request` or `tiling`.
Value change_value(const Change& change) {
  if (change.value.empty()) return {};
  if (const std::optional<Key> key = key_spelt(change.name)) return Request().parse(*key, change.value).value(*key);
  return find_field(change.name) ? Value(Value(change.value).as_integer()) : Value(change.value);
}

}  // namespace

Value to_value(const Request& request) {
  Value object = Value::object();
  for (const Key key : kKeys) {
    if (request.has(key) && is_echoed(key)) object.add(std::string(name_of(key)), request.value(key));
  }
  return object;
}

Value to_value(const std::vector<Change>& changes) {
  Value object = Value::object();
  for (const Change& change : changes) object.add(change.name, change_value(change));
  return object;
}

Value to_value(const Finding& finding) {
  Value object;
  object.add("rule", finding.rule);
  object.add("severity", name_of(finding.severity));
  object.add("message", finding.message);
  Value& ways = object.add("nearest", Value::list());
  for (const std::vector<Change>& changes : finding.nearest) ways.push(to_value(changes));
  return object;
}

Value to_value(const Record& record) {
  Value object;
  object.add("schema", kSchemaVersion);
  object.add("tiler", kTilerRevision);
  object.add("op", record.op);
  object.add("soc", record.soc.empty() ? Value() : Value(record.soc));
  object.add("request", to_value(record.request));
  add_results(object, record, false);
  if (!record.runners_up.empty()) {
    Value& list = object.add(kRunnersUp, Value::list());
    for (const Record& runner_up : record.runners_up) add_results(list.push(Value::object()), runner_up, true);
  }
  Value& findings = object.add("findings", Value::list());
  for (const Finding& finding : record.findings) findings.push(to_value(finding));
  object.add("notes", Value::list_of(record.notes));
  for (size_t i = 0; i < record.extras.keys().size(); ++i)
    object.add(record.extras.keys()[i], record.extras.items()[i]);
  return object;
}

}  // namespace tilingcalc
