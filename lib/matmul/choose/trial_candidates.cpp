#include "tilingcalc/matmul/choose/trial_candidates.hpp"

#include <algorithm>
#include <functional>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"

namespace tilingcalc {
namespace {

// The model misses by this much on one shape in five, so it cannot rule out a tiling that is no further behind.
constexpr double kHardlySlower = 1.15;

std::vector<Candidate> all_of_answer(Answer answer) {
  if (answer.best) answer.runners_up.insert(answer.runners_up.begin(), *answer.best);
  return std::move(answer.runners_up);
}

// 128 x 256, or as much of it as the shape has. The user's own pins stay.
Problem with_recommended_block(Problem problem) {
  for (const auto& [axis, size] : {std::pair{Axis::m, 128}, {Axis::n, 256}}) {
    SizeLimits& limits = problem.base[axis];
    if (limits.pin == 0) limits.pin = std::min<int64_t>(size, round_up(problem.size[axis], base_step(problem, axis)));
  }
  return problem;
}

}  // namespace

std::vector<Candidate> trial_candidates(Problem problem, const Candidate& best, const SearchOptions& options) {
  // One kernel runs all candidates, and the outer product's kernel is compiled for one order.
  if (problem.schedule == Schedule::outer) problem.traverse = best.tiling.iterateOrder == 0 ? Traverse::m : Traverse::n;
  const Breaks allowed = breaks_of(problem, best.tiling);
  std::vector<Candidate> listed{best};
  const auto add = [&](const std::vector<Candidate>& found, size_t most, const auto& is_wanted) {
    for (const Candidate& next : found) {
      if (listed.size() < most && std::ranges::count(listed, next.tiling, &Candidate::tiling) == 0 &&
          admits(problem, next.tiling, allowed) && is_wanted(next))
        listed.push_back(next);
    }
  };
  const auto any = [](const Candidate& /*next*/) { return true; };
  const auto is_usual = [&](const Candidate& next) { return is_conventional(problem, next.tiling); };
  const auto is_close_and_new = [&](const Candidate& next) {
    const auto has_its_block = [&](const Candidate& known) {
      return known.tiling.baseM == next.tiling.baseM && known.tiling.baseN == next.tiling.baseN;
    };
    return is_usual(next) && next.estimate.time_us <= kHardlySlower * best.estimate.time_us &&
           std::ranges::none_of(listed, has_its_block);
  };

  const std::vector<Candidate> usual = all_of_answer(solve(problem, {.top = 4 * options.top}));
  const size_t places = options.top + (is_usual(best) ? 0 : 1);
  if (!usual.empty()) add({usual.front()}, places, any);
  add(all_of_answer(solve(with_recommended_block(problem))), places, any);
  add(usual, places, is_close_and_new);
  add(usual, places, is_usual);
  if (options.wide || options.exhaustive) {
    const SearchOptions widely{.top = 2 * options.top, .exhaustive = options.exhaustive, .wide = true};
    add(all_of_answer(solve(problem, widely)), 2 * options.top, std::not_fn(is_usual));
  }
  std::ranges::stable_sort(listed.begin() + 1, listed.end(), {}, [&](const Candidate& next) {
    return std::pair{!is_usual(next), next.estimate.time_us};
  });
  return {listed.begin() + 1, listed.end()};
}

}  // namespace tilingcalc
