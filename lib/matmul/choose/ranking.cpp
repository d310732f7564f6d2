// Which search answers a request, and in what order the tilings are listed.
#include "tilingcalc/matmul/choose/chooser.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/search/search.hpp"
#include "tilingcalc/matmul/choose/search/wide.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"

namespace tilingcalc {
namespace {

// Empty if the space is. The wide search is not exact, so it yields to a conventional tiling that it does not beat.
std::vector<Scored> winner_in(const Space& space, const SearchOptions& options) {
  if (options.exhaustive) return search_widely(space, true, 1, Variety::blocks);
  std::vector<Scored> conventional = choose(space);
  if (!options.wide && !conventional.empty()) return conventional;
  std::vector<Scored> wide = search_widely(space, false, 1, Variety::blocks);
  return wide.empty() || (!conventional.empty() && conventional[0].cost <= wide[0].cost) ? conventional : wide;
}

// Fills `ranked` up to `top` with the rivals that find(places, variety) gives and `wanted` lets pass, by cost. Those
// with other blocks get places before those with other windows.
template <typename Find, typename Wanted>
void add_rivals(const Problem& problem, size_t top, const Find& find, const Wanted& wanted,
                std::vector<Scored>& ranked) {
  const auto first = std::ssize(ranked);
  for (const Variety variety : {Variety::blocks, Variety::windows}) {
    if (ranked.size() >= top) break;
    // The winner's twin, and near-ties that lost to it by their handicap, take places too.
    for (const Scored& found : find(2 * top + 8, variety)) {
      const auto is_twin = [&](const Scored& listed) {
        return are_alike(problem, variety, listed.tiling, found.tiling);
      };
      if (ranked.size() < top && wanted(found) && std::ranges::none_of(ranked, is_twin)) ranked.push_back(found);
    }
  }
  std::ranges::stable_sort(ranked.begin() + first, ranked.end(), {}, &Scored::cost);
}

void add_runners_up(const Space& space, const SearchOptions& options, std::vector<Scored>& ranked) {
  const Problem& problem = space.problem;
  const Cost winner = ranked.front().cost;
  const auto is_behind = [&](const Scored& rival) { return rival.cost >= winner; };
  const auto widely = [&](size_t places, Variety variety) {
    return search_widely(space, options.exhaustive, places, variety);
  };
  if (options.wide || options.exhaustive) return add_rivals(problem, options.top, widely, is_behind, ranked);

  const auto conventionally = [&](size_t places, Variety variety) { return choose(space, places, variety); };
  add_rivals(problem, options.top, conventionally, is_behind, ranked);
  // An unconventional rival may be estimated below a conventional winner, and is listed last all the same.
  const auto keeps_conventions = [&](const Scored& scored) { return is_conventional(problem, scored.tiling); };
  const bool has_conventional_winner = keeps_conventions(ranked.front());
  const auto wanted = [&](const Scored& rival) {
    return is_behind(rival) || (has_conventional_winner && !keeps_conventions(rival));
  };
  add_rivals(problem, options.top, widely, wanted, ranked);
  std::ranges::stable_sort(ranked.begin() + 1, ranked.end(), {}, [&](const Scored& rival) {
    return std::pair{!keeps_conventions(rival), rival.cost};
  });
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
      std::vector<Scored> ranked = winner_in(space, options);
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
    const Tiling tiling = as_launched(problem, scored.tiling);
    candidates.push_back({tiling, estimate(problem, rates, tiling)});
  }
  return candidates;
}

}  // namespace tilingcalc
