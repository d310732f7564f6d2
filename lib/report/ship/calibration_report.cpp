#include "tilingcalc/report/ship/calibration_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kWorstRows = 5, kAmpleShapes = 20;

std::string error_line(std::string_view when, const std::vector<double>& errors) {
  return fmt::format("error {}: median {:.1f}%, 90th percentile {:.1f}%", when, percentile_of(errors, 50),
                     percentile_of(errors, 90));
}

void add_worst_rows(const Calibration& calibration, std::vector<std::string>& lines) {
  const std::vector<double>& estimates = calibration.is_better ? calibration.held_out_us : calibration.before_us;
  const std::vector<double> errors = calibration.errors_of(estimates);
  std::vector<size_t> order(errors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return errors[i]; });
  order.resize(std::min(order.size(), kWorstRows));
  lines.emplace_back("the worst rows:");
  for (const size_t i : order) {
    const Observation& row = calibration.observations[i];
    lines.push_back(fmt::format("  {}: {}, measured {}, estimated {} ({:+.0f}%)", row.place, row.shape,
                                format_time(row.measured_us), format_time(estimates[i]),
                                100 * (estimates[i] / row.measured_us - 1)));
  }
}

void add_constants(const Calibration& calibration, std::vector<std::string>& lines) {
  lines.emplace_back("the constants that were fitted; the rest stay as they were:");
  for (size_t i = 0; i < calibration.freed.size(); ++i) {
    const FreeConstant& constant = calibration.freed[i];
    const int64_t value = calibration.values[i];
    const bool is_at_bound = value != constant.anchor && (value == constant.least || value == constant.most);
    lines.push_back(fmt::format("  {} {} -> {}{}", constant.name, constant.anchor, value,
                                is_at_bound ? ", as far as it may go" : ""));
  }
}

}  // namespace

std::vector<std::string> calibration_lines(const Calibration& calibration) {
  const std::string data = fmt::format("{} different timings of {} shapes on {}", calibration.observations.size(),
                                       calibration.shapes, calibration.profile.name);
  if (calibration.shapes < kLeastShapes) {
    return {fmt::format("too little data: {}; a fit needs at least {} shapes, and {} or more is better", data,
                        kLeastShapes, kAmpleShapes)};
  }
  std::vector<std::string> lines{
      data, error_line("before", calibration.errors_of(calibration.before_us)),
      error_line("after, cross-validated by shape", calibration.errors_of(calibration.held_out_us))};
  add_worst_rows(calibration, lines);
  if (calibration.is_better) add_constants(calibration, lines);
  if (!calibration.undetermined.empty()) {
    lines.push_back("note: these timings do not determine " + join_or(calibration.undetermined) +
                    "; time small and large shapes, with a warm and a cold L2");
  }
  if (calibration.shapes < kAmpleShapes)
    lines.push_back(fmt::format("note: this is little data; {} shapes or more give a steadier fit", kAmpleShapes));
  if (!calibration.is_better)
    lines.emplace_back("the fit is no better on shapes that it has not seen, so the profile is unchanged");
  return lines;
}

}  // namespace tilingcalc
