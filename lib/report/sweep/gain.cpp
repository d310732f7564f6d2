#include "tilingcalc/report/sweep/gain.hpp"

#include <cmath>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"

namespace tilingcalc {

std::optional<double> extra_number(const Record& record, std::string_view name) try {
  const Value& value = record.extras[name];
  return value.as_text().empty() ? std::nullopt : std::optional(value.as_real());
} catch (const InputError&) {
  return std::nullopt;
}

void add_gain(Record& record) {
  if (!is_among(extra::kMeasured, record.extras.keys())) return;
  const std::optional<double> measured = extra_number(record, extra::kMeasured);
  Value& gain = record.extras.add(extra::kGain, {});
  if (!measured || !record.estimate) return;
  const double total =
      rounded((*measured - record.estimate->time_us) * extra_number(record, extra::kCalls).value_or(1));
  if (std::isfinite(total)) gain = total;
}

}  // namespace tilingcalc
