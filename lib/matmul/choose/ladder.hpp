// The sizes worth trying when a length is cut into pieces, be they cores' blocks or base blocks. Of the sizes that give
// the same number of pieces, the smallest is the best balanced, and a larger one can only win by starting its pieces at
// better aligned addresses. That leaves a few sizes, the ladder's rungs, for each number of pieces.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "tilingcalc/core/arithmetic.hpp"

namespace tilingcalc {

// The largest power of two that is no larger than the value, or 0 for 0.
constexpr int64_t power_of_two_in(int64_t value) {
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(value)));
}

class Ladder {
 public:
  // Every rung is a multiple of `unit`. No alignment beyond `grain`, a power of two, gains anything.
  constexpr Ladder(int64_t length, int64_t unit, int64_t grain)
      : unit_(unit), units_(ceil_div(length, unit)), grain_(std::max<int64_t>(1, grain / (unit & -unit))) {}

  // The highest rung that is no larger than `most`, or 0.
  constexpr int64_t at_most(int64_t most) const {
    most /= unit_;
    if (most == 0 || most >= units_) return std::min(most, units_) * unit_;
    const int64_t balanced = (units_ - 1) / ((units_ - 1) / most + 1) + 1;
    const int64_t alignment = std::min(grain_, power_of_two_in((balanced - 1) ^ most));
    return ((balanced + alignment - 1) & -alignment) * unit_;
  }

 private:
  int64_t unit_, units_, grain_;
};

}  // namespace tilingcalc
