#include "tilingcalc/matmul/search/search.hpp"

#include <tuple>
#include <utility>

#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/search/cuts.hpp"
#include "tilingcalc/matmul/search/descent.hpp"
#include "tilingcalc/matmul/search/effort.hpp"
#include "tilingcalc/matmul/search/exhaustive.hpp"

namespace tilingcalc {
namespace {

// Enters the listed choices, best forecast first, while they promise a gain. If the forecasts were so low that
// something beyond the listing's cutoff may still promise one, it lists again from there.
template <typename Choice, typename List, typename Enter>
void visit(const Descent& descent, int64_t shared_shortfall, Listing<Choice>& listing, const List& list,
           const Enter& enter) {
  listing.from = 0;
  listing.cutoff = descent.goal();
  Cost lowest = kSaturated, goal = descent.goal();
  while (listing.from < goal) {
    listing.choices.clear();
    list();
    std::vector<const Choice*>& order = listing.order;
    order.clear();
    for (const Choice& choice : listing.choices) {
      if (choice.forecast < listing.cutoff) order.push_back(&choice);
    }
    std::ranges::sort(order, [](auto* one, auto* another) {
      return std::tie(one->forecast, one) < std::tie(another->forecast, another);
    });
    for (const Choice* choice : order) {
      if (choice->forecast >= goal) return;
      enter(*choice);
      lowest = std::min(lowest, choice->forecast);
      goal = descent.goal();
      if (goal != kSaturated && goal > lowest)
        goal -= ((goal - lowest) >> 10) * descent.past_overhead(shared_shortfall);
    }
    // A thin slice of unlikely choices is not worth a second listing.
    if (descent.hurried && lowest != kSaturated && goal - listing.cutoff < listing.cutoff - lowest) return;
    listing.from = std::exchange(listing.cutoff, goal);
  }
}

void descend(const Space& space, Shortlist& shortlist, bool careful) {
  Descent descent(space, shortlist, careful);
  Listing<GridChoice> grids;
  Listing<BlockChoice> blocks;
  const auto enter_grid = [&](const GridChoice& grid) {
    visit(
        descent, 0, blocks, [&] { list_blocks(descent, grid, blocks); },
        [&](const BlockChoice& block) { try_windows(descent, grid, block); });
  };
  visit(
      descent, descent.hurried ? kSharedShortfall : 0, grids, [&] { list_grids(descent, grids); }, enter_grid);
}

// Whether the levels of the descent can be trusted to keep every rule that applies.
bool is_plain(const Space& space) {
  const Problem& problem = space.problem;
  const auto is_in_gm = [](const Operand& operand) {
    return operand.position == Position::gm && operand.scale_position == Position::gm;
  };
  return space.allowed.none() && problem.pinned_cores == 0 && problem.schedule == Schedule::inner &&
         std::ranges::all_of(problem.input, is_in_gm) && problem.c.position != Position::vecin &&
         (!problem.is_batched() || problem.batch_layout == BatchLayout::normal);
}

// The best `places` tilings that differ by `variety`, best first. Empty if the space is.
std::vector<Scored> best_of(const Space& space, const SearchOptions& options, size_t places, Variety variety) {
  if (!options.exhaustive && places == 1 && is_plain(space)) {
    Shortlist shortlist(space.problem, places, variety);
    descend(space, shortlist, false);
    std::vector<Scored> found = shortlist.entries();
    if (!found.empty()) trim_cuts(space, found.front());
    if (!found.empty() && space.admits(found.front().tiling)) return found;
  }
  Shortlist shortlist(space.problem, places, variety);
  options.exhaustive ? search_exhaustively(space, shortlist) : descend(space, shortlist, true);
  return shortlist.entries();
}

// Appends up to `top` tilings in all, by cost. Those with other blocks get places before those with other windows.
void add_runners_up(const Space& space, const SearchOptions& options, std::vector<Scored>& ranked) {
  // The winner's twin, and near-ties that lost to it by their handicap, take places too.
  const size_t places = 2 * options.top + 8;
  for (const Variety variety : {Variety::blocks, Variety::windows}) {
    if (ranked.size() >= options.top) break;
    for (const Scored& found : best_of(space, options, places, variety)) {
      const auto is_twin = [&](const Scored& listed) {
        return are_alike(space.problem, variety, listed.tiling, found.tiling);
      };
      if (ranked.size() < options.top && found.cost >= ranked.front().cost && std::ranges::none_of(ranked, is_twin)) {
        ranked.push_back(found);
      }
    }
  }
  std::ranges::stable_sort(ranked, {}, &Scored::cost);
}

// From the first of these spaces that has a tiling: one block per core even if the seed has not, then the typical form.
std::vector<Scored> rank(const Problem& problem, const Rates& rates, const Smallest& smallest,
                         const SearchOptions& options) {
  Space space{problem, rates, smallest.tiling, smallest.breaks};
  const bool has_forms = problem.is_cyclic() || problem.schedule == Schedule::outer;
  const uint64_t grid_warning = space.forces("grid") ? rule_bit("grid") : 0;
  for (const bool keeps_grid : {true, false}) {
    for (const bool typical : {true, false}) {
      if ((!keeps_grid && grid_warning == 0) || (!typical && !has_forms)) continue;
      space.allowed.warnings = smallest.breaks.warnings & ~(keeps_grid ? grid_warning : 0);
      space.typical = typical;
      std::vector<Scored> ranked = best_of(space, options, 1, Variety::blocks);
      if (ranked.empty()) continue;
      if (options.top > 1) add_runners_up(space, options, ranked);
      return ranked;
    }
  }
  return {{.tiling = smallest.tiling}};
}

}  // namespace

std::vector<Candidate> search(const Problem& problem, const Smallest& smallest, const SearchOptions& options) {
  const Rates rates = rates_of(problem);
  std::vector<Candidate> candidates;
  for (const Scored& scored : rank(problem, rates, smallest, options)) {
    candidates.push_back({scored.tiling, estimate(problem, rates, scored.tiling)});
  }
  return candidates;
}

}  // namespace tilingcalc
