#include "tilingcalc/matmul/choose/search/descent.hpp"

#include "tilingcalc/matmul/choose/search/effort.hpp"

namespace tilingcalc {
namespace {

Cost least_overhead(const Rates& rates) {
  Ticks ticks = 2 * rates.scalar_block + rates.scalar_mmad;
  for (const InputRates& input : rates.input)
    ticks += input.stream.moves ? rates.scalar_copy + input.stream.latency : 0;
  return rates.startup + rates.scale(1, 1, ticks);
}

}  // namespace

Descent::Descent(const Space& searched, Shortlist& found, bool is_careful)
    : space(searched),
      shortlist(found),
      careful(is_careful),
      hurried(false),
      overhead(least_overhead(space.rates)),
      patience_(product(kRarePatience, static_cast<int64_t>(found.places()))) {
  for (const Axis axis : kAxes) grain[axis] = row_grain(space.rates, axis);
}

Cost Descent::cutoff(Cost best, int64_t margin) const {
  return best + ((std::max<Cost>(0, best - overhead)) >> 10) * margin + 1;
}

void Descent::spend(int64_t evaluations) {
  work_ = shortlist.bar() == kSaturated ? 0 : work_ + evaluations;
  if (shortlist.bar() == kSaturated) return;
  const int64_t steps = work_ / patience_;
  goal_ = shortlist.bar() / (1024 + kTolerance + steps * std::min(steps, kSteepest)) * 1024;
}

Tiling tiling_with(const GridChoice& grid, const PerAxis<int64_t>& base) {
  return {.usedCoreNum = narrow(grid.cores),
          .singleCoreM = narrow(grid.single[Axis::m]),
          .singleCoreN = narrow(grid.single[Axis::n]),
          .singleCoreK = narrow(grid.single[Axis::k]),
          .baseM = narrow(base[Axis::m]),
          .baseN = narrow(base[Axis::n]),
          .baseK = narrow(base[Axis::k])};
}

}  // namespace tilingcalc
