#include "tilingcalc/matmul/choice/chooser.hpp"

#include "tilingcalc/matmul/choice/base_blocks.hpp"
#include "tilingcalc/matmul/choice/feeder.hpp"
#include "tilingcalc/matmul/choice/grid_queue.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"

namespace tilingcalc {
namespace {

// A choice is passed over unless its bound promises a gain of this many 1024ths.
constexpr int64_t kLeastGain = 8;

std::vector<Scored> best_conventional(const Space& space, size_t places, Variety variety, bool asks_rules) {
  const Rates& rates = space.rates;
  const Conventions conventions = conventions_of(space.problem);
  const BaseBlocks base_blocks(space, conventions);
  GridQueue grids(space, conventions);
  Shortlist best(space.problem, places, variety);
  const auto goal = [&] { return raised(best.bar(), -kLeastGain); };

  while (const std::optional<Grid> grid = grids.next_below(goal())) {
    const GridCost cut = grid_cost(rates, grid->single, grid->cores);
    const GridBound bound(rates, cut);
    if (raised(bound.least_cost(), base_blocks.least_handicap(*grid)) >= goal()) continue;

    for (const BaseBlock& block : base_blocks.of(*grid)) {
      const auto promises = [&](Cost least) { return raised(least, block.handicap) < goal(); };
      const Cost feeds = bound.least_feeds(block.m, block.n);
      if (!promises(bound.least_cost(block.m, block.n, feeds))) continue;
      Feeder feeder(space, conventions, *grid, cut, block);
      if (!feeder.fits()) continue;

      for (const Feeding& feeding : kFeedings) {
        if (!promises(feeder.least_cost(feeds))) break;
        if (!feeder.feed(feeding)) continue;
        const Cost cost = feeder.cost(), score = raised(cost, block.handicap);
        if (score > best.bar() || (asks_rules && !space.admits(feeder.tiling))) continue;
        best.offer({score, cost, feeder.tiling});
      }
    }
  }
  return best.entries();
}

}  // namespace

std::vector<Scored> choose(const Space& space, size_t places, Variety variety) {
  // The rules seldom refuse a conventional tiling, so at first only the winners are put to them.
  std::vector<Scored> best = best_conventional(space, places, variety, false);
  if (std::ranges::all_of(best, [&](Scored& scored) { return space.admits(scored.tiling); })) return best;
  return best_conventional(space, places, variety, true);
}

}  // namespace tilingcalc
