#include "tilingcalc/matmul/fit/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/choose/measured.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {
namespace {

#define X(name, least, most, usual) FreeConstant{0, #name, &Timing::name, least, usual, most},
constexpr std::array kTimingConstants{TILINGCALC_TIMING_FIELDS(X)};
#undef X

// These differ most between devices, so they are freed first and may move furthest.
constexpr std::array kOfTheDevice{&Timing::startup_ns, &Timing::hbm_gbps, &Timing::l2_gbps};
constexpr std::array kOfTheCore{&Timing::mix_startup_ns,
                                &Timing::barrier_ns,
                                &Timing::conversion_gbps,
                                &Timing::read_latency_cycles,
                                &Timing::read_line_millicycles,
                                &Timing::read_bytes_per_cycle,
                                &Timing::read_misaligned_bytes_per_cycle,
                                &Timing::write_line_millicycles,
                                &Timing::write_bytes_per_cycle,
                                &Timing::write_misaligned_bytes_per_cycle,
                                &Timing::write_stall_percent,
                                &Timing::l0_rate_percent,
                                &Timing::scalar_mmad_cycles,
                                &Timing::scalar_block_cycles,
                                &Timing::vector_block_cycles,
                                &Timing::vector_element_millicycles};

std::vector<Observation> without_repeats(std::vector<Observation> observations) {
  std::map<std::tuple<std::string, Tiling, L2State, bool, int64_t>, std::pair<size_t, std::vector<double>>> repeats;
  std::vector<Observation> merged;
  for (Observation& observation : observations) {
    const auto& [problem, tiling, is_ours] = observation.matmuls.front();
    const auto [entry, is_new] =
        repeats.try_emplace({kernel_identity(problem), tiling, problem.l2, problem.nd2nz, problem.cores}, merged.size(),
                            std::vector<double>());
    entry->second.second.push_back(observation.measured_us);
    if (is_new) merged.push_back(std::move(observation));
  }
  for (const auto& [what, repeat] : repeats) merged[repeat.first].measured_us = median_of(repeat.second);
  return merged;
}

// A shape timed with many tilings counts for more than one timed once, but not in proportion. Gives the number of
// shapes.
size_t weigh_by_shape(std::vector<Observation>& observations) {
  std::map<std::string, double> counts;
  for (const Observation& observation : observations) ++counts[observation.shape];
  double total = 0;
  for (const auto& [shape, count] : counts) total += std::sqrt(count);
  for (Observation& observation : observations) observation.weight = 1 / std::sqrt(counts[observation.shape]) / total;
  return counts.size();
}

FreeConstant anchored(int64_t Timing::*member, const Profile& chip, int64_t factor, double pull) {
  FreeConstant constant = *std::ranges::find(kTimingConstants, member, &FreeConstant::member);
  constant.npu_arch = chip.npu_arch;
  constant.anchor = chip.timing.*member;
  // A start-up of 0 must be able to grow.
  const int64_t scale =
      member == &Timing::startup_ns ? std::max<int64_t>(constant.anchor, Timing().startup_ns) : constant.anchor;
  constant.least = std::max({constant.least, constant.anchor / factor, std::min<int64_t>(1, constant.anchor)});
  constant.most = std::min(constant.most, scale * factor);
  constant.pull = pull;
  return constant;
}

// How many shapes' estimates would move by more than timings repeat, were the constant at a bound.
size_t shapes_moved_by(const FreeConstant& constant, const Calibration& result, Profile& chip) {
  constexpr double kNoticeable = 0.05;
  std::set<std::string> moved;
  for (const int64_t value : {constant.least, constant.most}) {
    chip.timing.*constant.member = value;
    for (size_t i = 0; i < result.observations.size(); ++i) {
      const Observation& observation = result.observations[i];
      if (std::abs(observation.estimated_us() / result.before_us[i] - 1) > kNoticeable) moved.insert(observation.shape);
    }
  }
  chip.timing.*constant.member = constant.anchor;
  return moved.size();
}

// Frees the device's constants, and others up to one for every two shapes. The fewer the shapes, the more an anchor
// holds.
void free_constants(Calibration& result, Profile& chip) {
  constexpr size_t kLeastMoved = 3;
  // How many times its anchor, or how small a part of it, a constant may become.
  constexpr int64_t kUsualReach = 3, kDeviceReach = 16;
  const double pull = 0.2 / static_cast<double>(result.shapes);
  for (const auto member : kOfTheDevice) {
    const FreeConstant constant = anchored(member, chip, kDeviceReach, pull / 10);
    if (shapes_moved_by(anchored(member, chip, kUsualReach, pull), result, chip) >= kLeastMoved) {
      result.freed.push_back(constant);
    } else {
      result.undetermined.emplace_back(constant.name);
    }
  }
  std::multimap<size_t, FreeConstant, std::greater<>> others;
  for (const auto member : kOfTheCore) {
    const FreeConstant constant = anchored(member, chip, kUsualReach, pull);
    others.emplace(shapes_moved_by(constant, result, chip), constant);
  }
  for (const auto& [moved, constant] : others) {
    if (moved >= kLeastMoved && result.freed.size() < result.shapes / 2) result.freed.push_back(constant);
  }
}

double mean_log_error(const Calibration& result, const std::vector<double>& estimates) {
  double total = 0;
  for (size_t i = 0; i < estimates.size(); ++i) {
    total += result.observations[i].weight * std::abs(std::log(estimates[i] / result.observations[i].measured_us));
  }
  return total;
}

// Estimates state the error that was measured on their kind of kernel, and none for a kind without timings.
void state_errors(Calibration& result) {
  const std::vector<double> errors = result.errors_of(result.held_out_us);
  Timing& timing = result.profile.timing;
  timing.calibrated = 1;
  for (const ErrorFigure figure : kErrorFigures) {
    std::vector<double> of_kind;
    for (size_t i = 0; i < errors.size(); ++i) {
      const Problem& problem = result.observations[i].matmuls.front().problem;
      if (error_figure_of(problem, result.held_out_us[i]) == figure) of_kind.push_back(errors[i]);
    }
    timing.*figure = of_kind.empty() ? 0 : std::llround(std::clamp(percentile_of(of_kind, 50), 1.0, 1000.0));
  }
}

}  // namespace

std::vector<double> Calibration::errors_of(const std::vector<double>& estimates) const {
  std::vector<double> errors(estimates.size());
  for (size_t i = 0; i < errors.size(); ++i) errors[i] = std::abs(estimates[i] / observations[i].measured_us - 1);
  return errors;
}

Calibration calibrate(std::vector<Observation> observations) {
  const std::shared_ptr<Profile> chip = observations.at(0).chip;
  Calibration result{.profile = *chip, .observations = without_repeats(std::move(observations))};
  expect_at_most(result.observations.size(), kMostObservations, "different timings");
  result.shapes = weigh_by_shape(result.observations);
  if (result.shapes < kLeastShapes) return result;

  Observations all;
  for (Observation& observation : result.observations) {
    all.push_back(&observation);
    result.before_us.push_back(observation.estimated_us());
  }
  free_constants(result, *chip);
  result.held_out_us.resize(all.size());
  cross_validate(result.freed, all, [&](size_t i) { result.held_out_us[i] = all[i]->estimated_us(); });
  result.values = fit(result.freed, all);
  adopt(result.freed, result.values, all);

  // A gain must be a share of the error, and more than timings repeat to.
  const double before = mean_log_error(result, result.before_us), after = mean_log_error(result, result.held_out_us);
  result.is_better = after < 0.95 * before && before - after > 0.002;
  if (!result.is_better) return result;
  result.profile = *chip;
  state_errors(result);
  return result;
}

}  // namespace tilingcalc
