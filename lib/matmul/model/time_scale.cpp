#include "tilingcalc/matmul/model/time_scale.hpp"

#include <bit>

namespace tilingcalc {

Cost TimeScale::wide(int64_t rounds, int64_t count, Ticks each) const {
  // Keeping the top 64 bits of the first product lets the second fit 128.
  const __uint128_t first = static_cast<__uint128_t>(count) * each;
  const int dropped = static_cast<int>(std::bit_width(static_cast<uint64_t>(first >> 64)));
  const __uint128_t kept = (first >> dropped) * rounds;
  if (dropped > shift) return rounds == 0 ? 0 : kLongestTerm;
  return static_cast<Cost>(std::min<__uint128_t>(kept >> (shift - dropped), kLongestTerm));
}

}  // namespace tilingcalc
