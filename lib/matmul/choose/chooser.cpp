#include "tilingcalc/matmul/choose/chooser.hpp"

#include <algorithm>

#include "tilingcalc/matmul/choose/lists.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// Equal scores are told apart by the fields, so the order is total.
bool ranks_before(const Scored& one, const Scored& another) {
  return one.score != another.score ? one.score < another.score : compare_chosen(one.tiling, another.tiling) < 0;
}

// The best tilings found so far.
struct Shortlist {
  const Problem& problem;
  size_t places;
  Variety variety;
  // No score above this gets a place.
  Cost bar = kSaturated;
  std::vector<Scored> entries;

  [[gnu::noinline]] void offer(const Scored& offered) {
    const auto twin = std::ranges::find_if(entries, [&](const Scored& entry) {
      return places == 1 || are_alike(problem, variety, entry.tiling, offered.tiling);
    });
    if (twin != entries.end()) {
      if (!ranks_before(offered, *twin)) return;
      entries.erase(twin);
    }
    entries.insert(std::ranges::upper_bound(entries, offered, ranks_before), offered);
    if (entries.size() > places) entries.pop_back();
    if (entries.size() == places) bar = entries.back().score;
  }
};

// The choice. A candidate is skipped only when a lower bound of the model's shows that it cannot get a place, or when
// the rules refuse a part of it. Inlining the model here saves a sixth of GetTiling's instructions. The functions that
// make the lists are marked noinline, since inlining them too would quadruple the time to compile this file.
[[gnu::flatten, gnu::noinline]] std::vector<Scored> best_listed(const Space& space, Shortlist best, bool skips,
                                                                bool asks_rules) {
  const Rates& rates = space.rates;
  Tiling tiling;
  const auto is_beaten = [&](Cost least, Price price) { return skips && raised(least, price) > best.bar; };
  const auto is_refused = [&](FieldSet part) { return skips && asks_rules && !space.may_admit(tiling, part); };

  for (GridQueue grids = grids_of(space); !grids.empty() && !is_beaten(grids.top().least_score, 0); grids.pop()) {
    const Grid& grid = grids.top();
    grid.apply(tiling);
    const GridCost cut = grid_cost(rates, {{tiling.singleCoreM, tiling.singleCoreN, tiling.singleCoreK}}, grid.cores);
    const GridBound bound(rates, cut);
    if (is_beaten(bound.least_cost(), grid.price) || is_refused(kGridFields)) continue;

    const Price most_price = most_price_within(bound.least_cost(), skips ? best.bar : kSaturated);
    for (const BaseBlock& base : base_blocks(space, grid, most_price)) {
      const Cost least_feeds = bound.least_feeds(base.m, base.n);
      if (is_beaten(bound.least_cost(base.m, base.n, least_feeds), base.price)) continue;
      base.apply(tiling);
      const BlockCost block = block_cost(rates, cut, base.m, base.n);

      for (const L0Plan& l0 : l0_plans(space, tiling)) {
        l0.apply(tiling);
        const ComputeCost compute =
            compute_cost(rates, cut, block, l0.base_k, l0.input_buffers == 2, l0.c_buffers == 2);
        const Cost least = bound.least_cost(block, compute, least_feeds);
        if (is_beaten(least, base.price) || is_refused(kGridFields | kBases)) continue;

        for (const L1Plan& l1 : l1_plans(space, tiling, cut.rounds)) {
          const Price price = combined(base.price, l1.price);
          if (is_beaten(least, price)) continue;
          const auto feed = [&](Side side) {
            return feed_cost(rates, cut, block, compute, side, l1.windows[side], l1.windows[other(side)].step,
                             l1.outer);
          };
          const Cost cost = total_cost(cut, block, compute, feed(Side::a), feed(Side::b));
          if (raised(cost, price) > best.bar) continue;
          l1.apply(space.problem, tiling);
          if (!asks_rules || space.admits(tiling)) best.offer({raised(cost, price), cost, tiling});
        }
      }
    }
  }
  return std::move(best.entries);
}

}  // namespace

bool are_alike(const Problem& problem, Variety variety, const Tiling& one, const Tiling& another) {
  const auto same = [&](Field field) { return one[field] == another[field]; };
  const auto same_cut = [&](Axis axis) {
    return blocks_along(problem, one, axis) == blocks_along(problem, another, axis);
  };
  constexpr std::array kWindowFields{Field::baseK, Field::stepM, Field::stepN, Field::stepKa, Field::stepKb};
  return same(Field::baseM) && same(Field::baseN) && std::ranges::all_of(kAxes, same_cut) &&
         (variety == Variety::blocks || std::ranges::all_of(kWindowFields, same));
}

std::vector<Scored> choose(const Space& space, size_t places, Variety variety, bool skips) {
  const Shortlist empty{space.problem, places, variety};
  // The rules seldom refuse a candidate, so at first only the winners are put to them.
  std::vector<Scored> best = best_listed(space, empty, skips, !skips);
  if (std::ranges::all_of(best, [&](Scored& scored) { return space.admits(scored.tiling); })) return best;
  return best_listed(space, empty, skips, true);
}

}  // namespace tilingcalc
