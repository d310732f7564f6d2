#include "tilingcalc/core/finding_forms.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/column_forms.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

std::string change_text(const Change& change) {
  const std::optional<Key> key = key_spelt(change.name);
  if (!key) return change.name + "=" + change.value;
  const bool is_switch = info_of(*key).kind == KeyKind::flag;
  if (change.value.empty() || (is_switch && change.value == "0")) return "no " + flag_of(*key);
  return is_switch ? flag_of(*key) : flag_of(*key) + " " + change.value;
}

// Typed as the same name is in `request` or `tiling`.
Value change_value(const Change& change) {
  if (change.value.empty()) return {};
  if (const std::optional<Key> key = key_spelt(change.name)) return Request().parse(*key, change.value).value(*key);
  return find_field(change.name) ? Value(Value(change.value).as_integer()) : Value(change.value);
}

Severity severity_of(std::string_view name) { return same_name(name, "error") ? Severity::error : Severity::warning; }

Change change_of(const std::string& name, const Value& value) {
  Change change{name, value.kind() == Value::Kind::boolean ? (value.as_bool() ? "1" : "0") : value.as_text()};
  // What is read here is printed again, so a value that does not fit its name is refused now.
  change_value(change);
  return change;
}

Finding finding_of(const Value& object) {
  Finding finding{object["rule"].as_text(), severity_of(object["severity"].as_text()), object["message"].as_text()};
  if (!object.has("nearest")) return finding;
  for (const Value& way : object["nearest"].as_list()) {
    std::vector<Change>& changes = finding.nearest.emplace_back();
    for (const auto& [name, value] : way.members()) changes.push_back(change_of(name, value));
  }
  return finding;
}

}  // namespace

std::string nearest_text(const Finding& finding) {
  const auto way_text = [](const std::vector<Change>& changes) {
    return join(texts_of(changes, change_text), " with ");
  };
  return join(texts_of(finding.nearest, way_text), ", or ");
}

std::string finding_text(const Finding& finding) {
  return fmt::format("{} [{}]: {}{}{}", name_of(finding.severity), finding.rule, finding.message,
                     finding.nearest.empty() ? "" : "; try ", nearest_text(finding));
}

Value to_value(const std::vector<Change>& changes) {
  Value object = Value::object();
  for (const Change& change : changes) object.add(change.name, change_value(change));
  return object;
}

Value findings_value(const Record& record) {
  Value list = Value::list();
  for (const Finding& finding : record.findings) {
    Value& object = list.push(Value::object());
    object.add("rule", finding.rule);
    object.add("severity", name_of(finding.severity));
    object.add("message", finding.message);
    Value& ways = object.add("nearest", Value::list());
    for (const std::vector<Change>& changes : finding.nearest) ways.push(to_value(changes));
  }
  return list;
}

void read_findings(Record& record, const Value& value) {
  for (const Value& item : form::items_of(value)) {
    if (item.is_object()) {
      record.findings.push_back(finding_of(item));
      continue;
    }
    const std::string text = item.as_text();
    const size_t open = text.find(" ["), close = text.find("]: ");
    if (open < close && close != std::string::npos) {
      record.findings.push_back(
          {text.substr(open + 2, close - open - 2), severity_of(text.substr(0, open)), text.substr(close + 3)});
    } else {
      record.notes.push_back(text);
    }
  }
}

}  // namespace tilingcalc
