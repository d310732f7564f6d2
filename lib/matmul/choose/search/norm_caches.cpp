// Under Norm every copy is one base block, and the steps only say how much of L1 each operand has as a cache. Each
// cached block of an operand saves the same, so one operand should get all that it can use, and the other the rest.

#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/choose/search/placement.hpp"

namespace tilingcalc {
namespace {

// Its depth is 0 if nothing fits.
Window deepest_cache(Placement& placement, Side side, int64_t step, int64_t room) {
  const int64_t fitting = placement.demand[side].most_depth(room) / step;
  const int64_t most = placement.most_step_k(side, placement.k_blocks);
  const bool is_whole = most == placement.k_blocks && fitting >= most && step * most > 1;
  const int64_t buffers = !is_whole && fitting > 1 && (fitting > most || fitting % 2 == 0) ? 2 : 1;
  const int64_t step_k = std::min(most, fitting / buffers);
  return {step, step_k, step * step_k * buffers};
}

// `first` is served first, and leaves the other operand at least `spared` base blocks. True if it got all of K.
bool try_shares(Placement& placement, Side outer, int64_t outer_step, Side first, int64_t spared) {
  const auto step_of = [&](Side side) { return side == outer ? outer_step : 1; };
  const Side second = other(first);
  const SidePair<L1Demand>& demand = placement.demand;
  const int64_t room = placement.room - demand[second].bytes({.depth = std::max(spared, step_of(second))});
  Window one = deepest_cache(placement, first, step_of(first), room);
  if (one.depth == 0) return false;
  Window another = deepest_cache(placement, second, step_of(second), placement.room - demand[first].bytes(one));
  if (another.depth == 0) return false;
  if (placement.descent.space.problem.mx) {
    const auto spare = [&] { return placement.room - demand[first].bytes(one) - demand[second].bytes(another); };
    placement.spread_scales(first, one, spare() / 2);
    placement.spread_scales(second, another, spare());
  }
  placement.offer(outer, first, one, another,
                  placement.total(placement.feed(first, one, another.step, outer),
                                  placement.feed(second, another, one.step, outer)));
  return one.step_k == placement.k_blocks && one.depth > 1;
}

}  // namespace

void try_norm_caches(Placement& placement) {
  const Space& space = placement.descent.space;
  const SizeRange orders = order_range(space.problem);
  for (int64_t order = orders.least; order <= orders.most; ++order) {
    const Side outer = outer_side(order);
    const Ladder ladder{placement.count[outer], 1, least_step(space, outer, outer, placement.count[outer])};
    if (ladder.least == 0) continue;
    const int64_t fitting = placement.demand[outer].most_depth(placement.room);
    const int64_t most = placement.most_step(outer, 1, std::min(fitting, std::max(ladder.least, ladder.length)));
    for (int64_t step = ladder.at_most(most); step != 0 && placement.descent.promises(placement.block.forecast);
         step = ladder.at_most(well_below(step))) {
      for (const Side first : kSides) {
        if (!try_shares(placement, outer, step, first, 2)) try_shares(placement, outer, step, first, 1);
      }
    }
  }
}

}  // namespace tilingcalc
