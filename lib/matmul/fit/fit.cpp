#include "tilingcalc/matmul/fit/fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilingcalc {
namespace {

constexpr size_t kFolds = 5;

void put_values(std::span<const FreeConstant> constants, const FittedValues& values, Profile& chip) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (constants[i].npu_arch == chip.npu_arch) chip.timing.*constants[i].member = values[i];
  }
}

// The absolute log error, rounded off near zero: outliers count, but do not steer.
double loss_of(std::span<const FreeConstant> constants, const FittedValues& values, const Observations& observations) {
  constexpr double kRounding = 0.1;
  double total = 0;
  for (const Observation* seen : observations) {
    put_values(constants, values, *seen->chip);
    total += seen->weight * std::hypot(std::log(seen->estimated_us() / seen->measured_us), kRounding);
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const double distance = std::log(static_cast<double>(values[i] + 1) / static_cast<double>(constants[i].anchor + 1));
    total += constants[i].pull * distance * distance;
  }
  return total;
}

// Moves one constant at a time, in ever finer steps. Repeating a whole pass's moves follows constants that trade off.
void improve(std::span<const FreeConstant> constants, FittedValues& values, const Observations& observations) {
  // Smaller gains are noise, and chasing them takes most of the time.
  constexpr double kLeastGain = 1e-5;
  double least_loss = loss_of(constants, values, observations);
  const auto accepts = [&](FittedValues trial) {
    for (size_t i = 0; i < trial.size(); ++i) trial[i] = std::clamp(trial[i], constants[i].least, constants[i].most);
    if (trial == values) return false;
    const double loss = loss_of(constants, trial, observations);
    if (loss >= least_loss * (1 - kLeastGain)) return false;
    least_loss = loss;
    values = std::move(trial);
    return true;
  };
  for (const int64_t fineness : {3, 10, 30, 100}) {
    for (FittedValues before; before != values;) {
      before = values;
      for (size_t i = 0; i < values.size(); ++i) {
        const int64_t step = std::max<int64_t>(1, (constants[i].anchor + values[i]) / 2 / fineness);
        FittedValues up = values, down = values;
        up[i] += step;
        down[i] -= step;
        if (!accepts(up)) accepts(down);
      }
      FittedValues further = values;
      for (size_t i = 0; i < further.size(); ++i) further[i] += values[i] - before[i];
      accepts(further);
    }
  }
}

}  // namespace

void adopt(std::span<const FreeConstant> constants, const FittedValues& values, const Observations& observations) {
  for (Observation* observation : observations) {
    put_values(constants, values, *observation->chip);
    observation->choose_again();
  }
}

FittedValues fit(std::span<const FreeConstant> constants, Observations observations) {
  std::erase_if(observations, [](const Observation* observation) { return observation->weight == 0; });
  // Our tilings depend on the constants, so the two are improved in turn.
  const bool has_ours =
      std::ranges::any_of(observations, [](const Observation* seen) { return seen->matmuls.front().is_ours; });
  FittedValues values(constants.size());
  std::ranges::transform(constants, values.begin(), &FreeConstant::anchor);
  for (int round = has_ours ? 2 : 1; round > 0; --round) {
    adopt(constants, values, observations);
    improve(constants, values, observations);
  }
  return values;
}

void cross_validate(std::span<const FreeConstant> constants, const Observations& observations,
                    const std::function<void(size_t index)>& score) {
  std::map<std::string, size_t> fold_of;
  for (const Observation* observation : observations) fold_of.emplace(observation->shape, fold_of.size() % kFolds);
  for (size_t fold = 0; fold < std::min(kFolds, fold_of.size()); ++fold) {
    Observations seen, held_out;
    for (Observation* observation : observations)
      (fold_of[observation->shape] == fold ? held_out : seen).push_back(observation);
    adopt(constants, fit(constants, seen), held_out);
    for (size_t i = 0; i < observations.size(); ++i) {
      if (fold_of[observations[i]->shape] == fold) score(i);
    }
  }
}

}  // namespace tilingcalc
