#include "tilingcalc/matmul/choose/chooser.hpp"

#include "tilingcalc/matmul/choose/base_blocks.hpp"
#include "tilingcalc/matmul/choose/feeder.hpp"
#include "tilingcalc/matmul/choose/grid_queue.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"

namespace tilingcalc {
namespace {

// A choice is passed over unless it promises a gain of this many 1024ths.
constexpr int64_t kLeastGain = 14;

// What the model's bounds make of one choice, from the loosest to the tightest.
struct Bounds {
  Cost size = 0, grid = 0, block = 0;
};

class Chooser {
 public:
  Chooser(const Space& space, size_t places, Variety variety, bool asks_rules)
      : space_(space),
        conventions_(conventions_of(space.problem)),
        base_blocks_(space, conventions_),
        best_(space.problem, places, variety),
        asks_rules_(asks_rules) {}

  // Inlining the model here saves a sixth of GetTiling's instructions.
  [[gnu::flatten]] std::vector<Scored> choose() {
    GridQueue grids(space_, conventions_);
    while (const std::optional<Grid> grid = grids.next_below(goal_ - slack_.size)) {
      const GridCost cut = grid_cost(space_.rates, grid->single, grid->cores);
      const GridBound bound(space_.rates, cut);
      const Cost least = bound.least_cost() + slack_.grid;
      if (!promises(least, 0)) continue;
      for (const BaseBlock& block : base_blocks_.of(*grid, promises(least, kOtherBlockHandicap)))
        try_block(*grid, cut, bound, block);
    }
    return best_.entries();
  }

 private:
  bool promises(Cost cost, int64_t handicap) const { return raised(cost, handicap) < goal_; }

  void try_block(const Grid& grid, const GridCost& cut, const GridBound& bound, const BaseBlock& block) {
    const Cost feeds = bound.least_feeds(block.m, block.n), least = bound.least_cost(block.m, block.n, feeds);
    if (!promises(least + slack_.block, block.handicap)) return;
    Feeder feeder(space_, conventions_, grid, cut, block);
    if (!feeder.fits()) return;
    const Cost least_fed = feeder.least_cost(feeds);
    if (!promises(least_fed, block.handicap)) return;
    for (const Feeding& feeding : feeder.feedings()) {
      if (feeding.of_inner == Hold::short_window && !promises(feeder.least_when_shorter(), block.handicap)) continue;
      if (feeder.feed(feeding)) offer(feeder, block.handicap, {grid.bound, bound.least_cost(), least});
      if (!promises(std::max(least_fed, least + slack_.block), block.handicap)) break;
    }
  }

  void offer(Feeder& feeder, int64_t handicap, const Bounds& bounds) {
    const Cost cost = feeder.cost(), score = raised(cost, handicap);
    if (score > best_.bar() || (asks_rules_ && !space_.admits(feeder.tiling))) return;
    best_.offer({score, cost, feeder.tiling});
    goal_ = raised(best_.bar(), -kLeastGain);
    const auto slack = [&](Cost least) { return std::min((cost - least) / 2, cost / 6); };
    if (best_.places() == 1) slack_ = {slack(bounds.size), slack(bounds.grid), slack(bounds.block)};
  }

  const Space& space_;
  const Conventions conventions_;
  const BaseBlocks base_blocks_;
  Shortlist best_;
  const bool asks_rules_;
  Cost goal_ = kSaturated;
  // The best tiling so far costs more than its bounds. Its rivals are taken to exceed theirs by half as much,
  // up to a sixth of its cost.
  Bounds slack_;
};

}  // namespace

std::vector<Scored> choose(const Space& space, size_t places, Variety variety) {
  // The rules seldom refuse a conventional tiling, so at first only the winners are put to them.
  std::vector<Scored> best = Chooser(space, places, variety, false).choose();
  if (std::ranges::all_of(best, [&](Scored& scored) { return space.admits(scored.tiling); })) return best;
  return Chooser(space, places, variety, true).choose();
}

std::optional<Scored> choose_clean(const Problem& problem, const Rates& rates) {
  const Tiling no_seed;
  const Space space{problem, rates, no_seed};
  std::vector<Scored> best = Chooser(space, 1, Variety::blocks, false).choose();
  return !best.empty() && space.admits(best[0].tiling) ? std::optional(best[0]) : std::nullopt;
}

}  // namespace tilingcalc
