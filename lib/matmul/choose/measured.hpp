// Tilings that a user has timed on a device. For a problem that they cover, they overrule the model.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {

struct TimedTiling {
  std::string kernel;  // kernel_identity()
  std::string chip;
  Tiling tiling;
  double time_us = 0;
  int64_t runs = 1;
  std::string place;  // of its first row
};

// Gives as text all that a kernel is built for and given: the shape, the operands, the modes and the state of L2. The
// chip and the user's pins and limits are not part of it.
std::string kernel_identity(const Problem& problem);

// Makes one of each tiling's repeats, with their median, and sorts them for prefer_measured().
std::vector<TimedTiling> merge_repeats(std::vector<TimedTiling> timings);

// Replaces the answer's tiling by the fastest one that was timed for this kernel and chip and that the problem allows.
// A choice of ours that was not timed stays if its estimate is clearly better. The notes name the tilings that were
// left out. The answer keeps at most `top` tilings.
void prefer_measured(const std::vector<TimedTiling>& timings, const Problem& problem, size_t top, Answer& answer);

}  // namespace tilingcalc
