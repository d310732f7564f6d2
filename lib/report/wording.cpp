#include "tilingcalc/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/derive.hpp"

namespace tilingcalc {
namespace {

std::string change_text(const Change& change) {
  const std::optional<Key> key = key_spelt(change.name);
  if (!key) return change.name + "=" + change.value;
  const bool is_switch = info_of(*key).kind == KeyKind::flag;
  if (change.value.empty() || (is_switch && change.value == "0")) return "no " + flag_of(*key);
  return is_switch ? flag_of(*key) : flag_of(*key) + " " + change.value;
}

}  // namespace

std::string nearest_text(const Finding& finding) {
  std::vector<std::string> ways;
  for (const std::vector<Change>& changes : finding.nearest) {
    std::vector<std::string> parts;
    parts.reserve(changes.size());
    for (const Change& change : changes) parts.push_back(change_text(change));
    ways.push_back(join(parts, " with "));
  }
  return join(ways, ", or ");
}

std::string finding_text(const Finding& finding) {
  return fmt::format("{} [{}]: {}{}{}", name_of(finding.severity), finding.rule, finding.message,
                     finding.nearest.empty() ? "" : "; try ", nearest_text(finding));
}

std::string estimate_text(const Estimate& estimate) {
  return fmt::format("{}, bound by {}, cube utilisation {:.0f}%{}", format_time(estimate.time_us),
                     name_of(estimate.bound), 100 * estimate.cube_utilisation,
                     estimate.calibrated ? "" : " (not calibrated for this chip)");
}

std::string shape_text(const Request& request) {
  if (!request.has_shape()) return "";
  return fmt::format("{} x {} x {}", request.get(Key::m), request.get(Key::n), request.get(Key::k));
}

std::string window_differences(const Tiling& tiling, const Tiling& against) {
  std::vector<std::string> fields;
  for (const Field field : kFields) {
    if (tiling[field] == against[field] || !kChosenFields.contains(field)) continue;
    if (std::ranges::count(kSingleFields, field) + std::ranges::count(kBaseFields, field) != 0) return "";
    fields.push_back(fmt::format("{} {}", name_of(field), tiling[field]));
  }
  return join(fields);
}

std::string_view name_column(const Record& record) {
  for (size_t i = 0; i < record.extras.keys().size(); ++i) {
    const std::string& column = record.extras.keys()[i];
    const bool is_name = std::ranges::any_of(std::array{"name", "layer", "layer_name", "case_name", "testcase_name"},
                                             [&](const char* name) { return same_name(column, name); });
    if (is_name && record.extras.items()[i].kind() == Value::Kind::text) return column;
  }
  return "";
}

std::string name_in(const Record& record) {
  const std::string_view column = name_column(record);
  return column.empty() ? "" : record.extras.find(column)->as_text();
}

}  // namespace tilingcalc
