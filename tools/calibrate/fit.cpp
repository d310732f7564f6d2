#include "calibrate/fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilingcalc::tools {
namespace {

// A source's say in the fit, however many rows it has. The int8 times include vector work, so they only check it.
constexpr EnumArray<Source, double, kSources.size()> kSay{{3, 1, 3, 1, 0.25, 0.25, 0, 0, 0.25}};
// The price of a constant that is e times its anchor, against a say of 1 that is off by the same factor.
constexpr double kAnchorPull = 0.01;

struct Weighted {
  Sample* sample = nullptr;
  double weight = 0;
};

// A shape timed with many tilings counts for more than one timed once, but not in proportion.
std::vector<Weighted> weigh(const std::vector<Sample*>& samples) {
  std::map<std::pair<Source, std::string>, double> group_sizes;
  for (const Sample* sample : samples) ++group_sizes[{sample->source, sample->group}];
  std::vector<Weighted> weighted;
  EnumArray<Source, double, kSources.size()> totals{};
  for (Sample* sample : samples) {
    weighted.push_back({sample, 1 / std::sqrt(group_sizes[{sample->source, sample->group}])});
    totals[sample->source] += weighted.back().weight;
  }
  for (Weighted& each : weighted) each.weight *= kSay[each.sample->source] / totals[each.sample->source];
  return weighted;
}

void put(const Values& values, Profile& chip) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (kFreeConstants[i].npu_arch == chip.npu_arch) chip.timing.*kFreeConstants[i].member = values[i];
  }
}

// The absolute log error, rounded off near zero: outliers count, but do not steer.
double loss(const Values& values, const std::vector<Weighted>& weighted) {
  constexpr double kRounding = 0.1;
  double total = 0;
  for (const Weighted& each : weighted) {
    put(values, *each.sample->chip);
    total += each.weight * std::hypot(std::log(each.sample->estimated_us() / each.sample->measured_us), kRounding);
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const double distance =
        std::log(static_cast<double>(values[i] + 1) / static_cast<double>(kFreeConstants[i].anchor + 1));
    total += kAnchorPull * distance * distance;
  }
  return total;
}

// One constant at a time, in ever finer steps.
Values descend(Values values, const std::vector<Weighted>& weighted) {
  double best = loss(values, weighted);
  for (const int64_t fineness : {4, 10, 25, 100}) {
    for (bool improved = true; improved;) {
      improved = false;
      for (size_t i = 0; i < values.size(); ++i) {
        const FreeConstant& constant = kFreeConstants[i];
        const int64_t step = std::max<int64_t>(1, constant.anchor / fineness);
        for (const int64_t change : {step, -step}) {
          Values trial = values;
          trial[i] = std::clamp(values[i] + change, constant.least, constant.most);
          const double trial_loss = loss(trial, weighted);
          if (trial_loss >= best) continue;
          best = trial_loss;
          values = trial;
          improved = true;
          break;
        }
      }
    }
  }
  return values;
}

}  // namespace

void adopt(const Values& values, const std::vector<Sample*>& samples) {
  for (Sample* sample : samples) {
    put(values, *sample->chip);
    if (sample->searched) sample->search();
  }
}

Values fit(std::vector<Sample*> samples) {
  std::erase_if(samples, [](const Sample* sample) { return kSay[sample->source] == 0; });
  const std::vector<Weighted> weighted = weigh(samples);
  Values values{};
  std::ranges::transform(kFreeConstants, values.begin(), &FreeConstant::anchor);
  // Our tilings depend on the constants, so the two are improved in turn.
  for (int round = 0; round < 2; ++round) {
    adopt(values, samples);
    values = descend(values, weighted);
  }
  return values;
}

std::vector<Scored> cross_validate(std::vector<Sample>& samples, int folds) {
  std::map<PerAxis<int64_t>, int> fold_of;
  for (const Sample& sample : samples) fold_of.emplace(sample.problem.size, static_cast<int>(fold_of.size()) % folds);
  std::vector<Scored> estimates(samples.size());
  for (int fold = 0; fold < folds; ++fold) {
    std::vector<Sample*> seen, held_out;
    for (Sample& sample : samples) (fold_of[sample.problem.size] == fold ? held_out : seen).push_back(&sample);
    adopt(fit(seen), held_out);
    for (const Sample* sample : held_out) estimates[sample - samples.data()] = scored(*sample);
  }
  return estimates;
}

}  // namespace tilingcalc::tools
