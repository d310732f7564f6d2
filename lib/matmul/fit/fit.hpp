// Fits timing constants to observations. Each starts from an anchor, pays for leaving it and stays within bounds: a
// free fit scores better on the rows that it saw, and drifts to nonsense on others.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tilingcalc/matmul/fit/observation.hpp"

namespace tilingcalc {

struct FreeConstant {
  int64_t npu_arch;  // the chips that share it
  const char* name;
  int64_t Timing::*member;
  int64_t least, anchor, most;
  // The price of being e times the anchor, against a weight of 1 that is off by the same factor.
  double pull = 0.01;
};

using Observations = std::vector<Observation*>;
// It has one value for each free constant.
using FittedValues = std::vector<int64_t>;

// Puts the values in the observations' chips, and chooses again the tilings that are ours.
void adopt(std::span<const FreeConstant> constants, const FittedValues& values, const Observations& observations);

// Overwrites the observations' free constants, whose earlier values play no part.
FittedValues fit(std::span<const FreeConstant> constants, Observations observations);

// Calls `score` for each observation while its chip has the constants of a fit that saw nothing of its shape.
void cross_validate(std::span<const FreeConstant> constants, const Observations& observations,
                    const std::function<void(size_t index)>& score);

}  // namespace tilingcalc
