#include "tilingcalc/input/timings/time_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/timings/device_time.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"

namespace tilingcalc {
namespace {

// Units are 1,000 apart, and no estimate is off by a fifth of that.
constexpr double kAnotherUnit = 200;
// An empty kernel takes this long.
constexpr double kShortestLaunchUs = 0.5;
// A part may run somewhat above the clock that its profile states.
constexpr double kClockMargin = 1.2;

// The cubes must do the arithmetic, and every input must pass into L0. Neither rate is one that calibration fits.
double least_time_us(const Problem& problem) {
  // A profile does not say how many of a grouped matmul's rows and weights were in use.
  if (problem.is_grouped()) return kShortestLaunchUs;
  const Profile& chip = *problem.chip;
  double bytes = 0;
  for (const Side side : kSides)
    bytes += 1.0 * elements_read(problem, side) * matrices_read(problem, side) * problem.input[side].bits / 8;
  const double bytes_per_us =
      1.0 * (chip.timing.l0a_bytes_per_cycle + chip.timing.l0b_bytes_per_cycle) * chip.clock_mhz * chip.cube_cores;
  return std::max(kShortestLaunchUs, std::max(roofline(problem).cube_us, bytes / bytes_per_us) / kClockMargin);
}

}  // namespace

void TimeAudit::add(const Case& row, const Problem& problem, double estimate_us) {
  const DeviceTime& timed = *row.timed;
  const auto refuse = [&](const std::string& why, std::string_view cause) {
    throw InputError(timed.place, fmt::format("{}: {:g} us {}; {}", extra::kMeasured, timed.time_us, why, cause));
  };
  const double ratio = timed.time_us / estimate_us, least_us = least_time_us(problem);
  const std::string far = "is nowhere near the estimate of " + format_time(estimate_us);
  if (ratio > kAnotherUnit) refuse(far, "the times seem to be in nanoseconds (ns) or cycles, and must be in us");
  if (ratio < 1 / kAnotherUnit) refuse(far, "the times seem to be in milliseconds (ms) or seconds, and must be in us");
  if (timed.time_us < least_us) {
    refuse(fmt::format("is below the {} that {} needs at its peak rates", format_time(least_us), problem.chip->name),
           "check the row's shape, types and chip, and that the time is the whole kernel's and not the launch call's");
  }
  if (row.record.extras.has(extra::kMeasured)) return;
  ++suspects_;
  if (std::abs(timed.time_us - rounded(estimate_us)) < 0.0011 && estimates_++ == 0) first_estimate_ = timed.place;
}

void TimeAudit::finish() const {
  if (2 * estimates_ > suspects_) throw InputError(first_estimate_, std::string(kEstimateIsNoTiming));
}

}  // namespace tilingcalc
