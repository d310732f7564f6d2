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

class ConstantSearch {
 public:
  ConstantSearch(std::span<const FreeConstant> constants, const Observations& observations, FittedValues start)
      : constants_(constants), observations_(observations), values_(std::move(start)), least_loss_(loss(values_)) {}

  // One constant at a time, in ever finer steps. Repeating a whole pass's moves follows constants that trade off.
  FittedValues run() {
    for (const int64_t fineness : {3, 10, 30, 100}) {
      for (FittedValues before; before != values_;) {
        before = values_;
        for (size_t i = 0; i < values_.size(); ++i) step(i, fineness);
        FittedValues further = values_;
        for (size_t i = 0; i < further.size(); ++i) further[i] += values_[i] - before[i];
        accepts(further);
      }
    }
    return values_;
  }

 private:
  void step(size_t index, int64_t fineness) {
    const int64_t size = std::max<int64_t>(1, (constants_[index].anchor + values_[index]) / 2 / fineness);
    for (const int64_t change : {size, -size}) {
      FittedValues trial = values_;
      trial[index] += change;
      if (accepts(trial)) return;
    }
  }

  bool accepts(FittedValues trial) {
    // Smaller gains are noise, and chasing them takes most of the time.
    constexpr double kLeastGain = 1e-5;
    for (size_t i = 0; i < trial.size(); ++i) trial[i] = std::clamp(trial[i], constants_[i].least, constants_[i].most);
    if (trial == values_) return false;
    const double trial_loss = loss(trial);
    if (trial_loss >= least_loss_ * (1 - kLeastGain)) return false;
    least_loss_ = trial_loss;
    values_ = std::move(trial);
    return true;
  }

  // The absolute log error, rounded off near zero: outliers count, but do not steer.
  double loss(const FittedValues& values) const {
    constexpr double kRounding = 0.1;
    double total = 0;
    for (const Observation* seen : observations_) {
      put_values(constants_, values, *seen->chip);
      total += seen->weight * std::hypot(std::log(seen->estimated_us() / seen->measured_us), kRounding);
    }
    for (size_t i = 0; i < values.size(); ++i) {
      const double distance =
          std::log(static_cast<double>(values[i] + 1) / static_cast<double>(constants_[i].anchor + 1));
      total += constants_[i].pull * distance * distance;
    }
    return total;
  }

  std::span<const FreeConstant> constants_;
  const Observations& observations_;
  FittedValues values_;
  double least_loss_;
};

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
    values = ConstantSearch(constants, observations, values).run();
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
