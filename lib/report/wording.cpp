#include "tilingcalc/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"

namespace tilingcalc {

std::string estimate_text(const Estimate& estimate) {
  // A record of the first release says that it is calibrated, but not how well.
  const std::string trust = !estimate.calibrated ? ", uncalibrated"
                            : estimate.typical_error == 0
                                ? ""
                                : fmt::format(", typically within {:.0f}%", 100 * estimate.typical_error);
  return fmt::format("about {}{}; bound by {}, cube utilisation {:.0f}%", format_time(estimate.time_us), trust,
                     name_of(estimate.bound), 100 * estimate.cube_utilisation);
}

std::string measured_text(const Measured& measured) {
  const std::string own = measured.own_choice_us == 0 ? "was not timed" : "took " + format_time(measured.own_choice_us);
  return fmt::format("{}{}, the fastest tiling that was timed; the model's own choice {}",
                     format_time(measured.time_us),
                     measured.runs > 1 ? fmt::format(" (the median of {} runs)", measured.runs) : "", own);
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
