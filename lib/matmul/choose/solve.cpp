#include "tilingcalc/matmul/choose/solve.hpp"

#include "tilingcalc/matmul/choose/chooser.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/measured.hpp"
#include "tilingcalc/matmul/choose/trial_candidates.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/matmul/rules/smallest.hpp"

namespace tilingcalc {
namespace {

std::vector<Finding> why_nothing_fits(const Problem& problem, const Smallest& closest) {
  std::vector<Finding> findings;
  const std::vector<Finding> all = judge(problem, closest.tiling).findings;
  size_t next = 0;
  for (size_t rule = 0; rule < tiling_rules().size(); ++rule) {
    const uint64_t bit = uint64_t{1} << rule;
    if (((closest.breaks.errors | closest.breaks.warnings) & bit) == 0) continue;
    const Finding& finding = all[next++];
    if ((closest.breaks.errors & bit) == 0) continue;
    findings.push_back({finding.rule, Severity::error, "even with the smallest blocks allowed, " + finding.message});
  }
  return findings;
}

Answer solve_by_model(const Problem& problem, const SearchOptions& options) {
  if (!is_supported(problem)) return {.findings = request_faults(problem)};
  if (options.top == 1 && !options.wide && !options.exhaustive) {
    const Rates rates = rates_of(problem);
    if (const std::optional<Scored> best = choose_clean(problem, rates)) {
      const Tiling tiling = as_launched(problem, best->tiling);
      return {Candidate{tiling, options.wants_estimates ? estimate(problem, rates, tiling) : Estimate{}}};
    }
  }
  const Smallest smallest = smallest_tiling(problem);
  if (smallest.breaks.errors != 0) return {.findings = why_nothing_fits(problem, smallest)};

  std::vector<Candidate> ranked = search(problem, smallest, options);
  Answer answer{ranked.front(), {ranked.begin() + 1, ranked.end()}};
  if (smallest.breaks.warnings != 0) answer.findings = judge(problem, answer.best->tiling).findings;
  if (options.wide || options.exhaustive) return answer;
  if (const std::vector<std::string> left = departures(problem, answer.best->tiling); !left.empty()) {
    answer.notes.push_back("no conventional tiling was found for this request, so the wide search chose one: " +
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
