#include "tilingcalc/matmul/choose/solve.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/chooser.hpp"
#include "tilingcalc/matmul/choose/measured.hpp"
#include "tilingcalc/matmul/choose/trial_candidates.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"

namespace tilingcalc {
namespace {

std::vector<Finding> why_nothing_fits(const Problem& problem, const Smallest& closest) {
  std::vector<Finding> errors;
  for (const Finding& finding : judge(problem, closest.tiling).findings) {
    // smallest_tiling() counts a warning that takes the reserved bytes of L1 as an error.
    if (finding.severity != Severity::error && (finding.rule != "l1" || closest.breaks.warns_of("l1"))) continue;
    errors.push_back({finding.rule, Severity::error, "even with the smallest blocks allowed, " + finding.message});
  }
  return errors;
}

void refuse_large_shape(const Problem& problem) {
  constexpr int64_t kLongestAxis = 8192;
  for (const Axis axis : kAxes) {
    const int64_t size = std::max(problem.size[axis], problem.single[axis].pin);
    if (size <= kLongestAxis) continue;
    throw InputError(fmt::format("exhaustive: {} is {}, but this search takes at most {} on each axis", name_of(axis),
                                 size, kLongestAxis));
  }
}

// Fills `ranked`, which holds the winner, up to `options.top`. Rivals from the winner's own lists get places before
// those from longer lists, and rivals with other blocks before those with other windows.
void add_runners_up(Space space, const SearchOptions& options, std::vector<Scored>& ranked) {
  const Problem& problem = space.problem;
  const Scored winner = ranked.front();
  // By default the unconventional rivals are listed last, and only they may be estimated below the winner.
  const auto goes_last = [&, is_wide = !space.has_prices()](const Scored& scored) {
    return !is_wide && !is_conventional(problem, scored.tiling);
  };
  const auto add_rivals = [&](Variety variety) {
    if (ranked.size() >= options.top) return;
    // The winner's twin takes a place too, and so may near-ties that lost to the winner by their price.
    for (const Scored& found : choose(space, 2 * options.top + 8, variety)) {
      const auto is_twin = [&](const Scored& listed) {
        return are_alike(problem, variety, listed.tiling, found.tiling);
      };
      const bool is_behind = found.cost >= winner.cost || (goes_last(found) && !goes_last(winner));
      if (ranked.size() < options.top && is_behind && std::ranges::none_of(ranked, is_twin)) ranked.push_back(found);
    }
  };
  for (const Variety variety : {Variety::blocks, Variety::windows}) add_rivals(variety);
  if (space.lists == Lists::usual) {
    space.lists = Lists::fallback;
    for (const Variety variety : {Variety::blocks, Variety::windows}) add_rivals(variety);
  }
  std::ranges::stable_sort(ranked.begin() + 1, ranked.end(), {}, [&](const Scored& rival) {
    return std::pair{goes_last(rival), rival.cost};
  });
}

// Narrows `space` to the first of its forms that has a tiling, and gives that form's winner. One block for each core
// comes first, even if the smallest tiling has more; then the typical form; and then the usual lists.
std::vector<Scored> find_winner(Space& space, const SearchOptions& options) {
  const bool has_forms = space.problem.is_cyclic() || space.problem.schedule == Schedule::outer;
  const Lists first = options.exhaustive ? Lists::exhaustive : options.wide ? Lists::wide : Lists::usual;
  const bool may_leave_grid = space.allowed.warns_of("grid");
  for (const bool keeps_grid : {true, false}) {
    for (const bool typical : {true, false}) {
      for (const Lists lists : {first, Lists::fallback}) {
        if ((!keeps_grid && !may_leave_grid) || (!typical && !has_forms)) continue;
        if (may_leave_grid) space.allowed.warnings[rule_index("grid")] = !keeps_grid;
        space.typical = typical;
        space.lists = lists;
        if (std::vector<Scored> best = choose(space); !best.empty()) return best;
        if (lists != Lists::usual) break;
      }
    }
  }
  return {{.tiling = space.smallest}};
}

Answer solve_by_model(const Problem& problem, const SearchOptions& options) {
  if (!is_supported(problem)) return {.findings = request_faults(problem)};
  const Smallest smallest = smallest_tiling(problem);
  if (smallest.breaks.errors.any()) return {.findings = why_nothing_fits(problem, smallest)};

  if (options.exhaustive) refuse_large_shape(problem);
  const Rates rates = rates_of(problem);
  Space space{problem, rates, smallest.tiling, smallest.breaks};
  std::vector<Scored> ranked = find_winner(space, options);
  if (options.top > 1) add_runners_up(space, options, ranked);
  const auto candidate_of = [&](const Scored& scored) {
    Tiling tiling = scored.tiling;
    // The host cannot see the groups, so it passes on all of M.
    if (problem.is_grouped()) tiling.singleCoreM = narrow(problem.size[Axis::m]);
    return Candidate{tiling, options.wants_estimates ? estimate(problem, rates, tiling) : Estimate{}};
  };
  Answer answer{candidate_of(ranked.front())};
  for (size_t i = 1; i < ranked.size(); ++i) answer.runners_up.push_back(candidate_of(ranked[i]));
  if (smallest.breaks.warnings.any()) answer.findings = judge(problem, answer.best->tiling).findings;
  if (space.lists != Lists::fallback) return answer;
  if (const std::vector<std::string> left = departures(problem, answer.best->tiling); !left.empty()) {
    answer.notes.push_back("no conventional tiling was found for this request, so a wider search chose one: " +
                           left.front());
  }
  return answer;
}

}  // namespace

Answer solve(const Problem& problem, const SearchOptions& options) {
  SearchOptions search = options;
  if (options.is_for_trial) search.top = 1;
  Answer answer = solve_by_model(problem, search);
  if (answer.best && options.timings != nullptr) prefer_measured(*options.timings, problem, options.top, answer);
  if (answer.best && options.is_for_trial) answer.runners_up = trial_candidates(problem, *answer.best, options);
  return answer;
}

}  // namespace tilingcalc
