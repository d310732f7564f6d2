// Time as an integer. Unit costs are ticks, 65536 to a cycle. A whole kernel's time is a Cost: ticks shifted down by
// an amount that is fixed per problem, so that the largest shapes fit 64 bits and the smallest keep their precision.
// Costs of one problem compare and add; those of two problems do not.
#pragma once

#include <algorithm>
#include <cstdint>

namespace tilingcalc {

using Ticks = int64_t;
using Cost = int64_t;

inline constexpr Ticks kCycle = 65536;
// Each term of a cost stops here, which leaves room to add terms without a check. Only absurd tilings reach it.
inline constexpr Cost kLongestTerm = Cost{1} << 56;

struct TimeScale {
  int shift = 0;
  int narrow_shift = std::min(shift, 63);  // as far as 64 bits can go

  // `rounds` times `count` things of `each` ticks.
  Cost operator()(int64_t rounds, int64_t count, Ticks each) const {
    int64_t ticks = 0;
    if (__builtin_mul_overflow(count, each, &ticks) || __builtin_mul_overflow(ticks, rounds, &ticks)) [[unlikely]] {
      return wide(rounds, count, each);
    }
    return std::min(ticks >> narrow_shift, kLongestTerm);
  }

 private:
  Cost wide(int64_t rounds, int64_t count, Ticks each) const;
};

}  // namespace tilingcalc
