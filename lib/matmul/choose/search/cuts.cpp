#include "tilingcalc/matmul/choose/search/cuts.hpp"

#include <numeric>

#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// For more blocks than cores: every size that a base block might have, and then ever fewer.
int64_t next_small_cut(Axis axis, int64_t cut) {
  constexpr int64_t kWidestLikelyBlock = 1024;
  if (axis != Axis::k && cut < kWidestLikelyBlock) return cut + 1;
  return cut + power_of_two_in(cut) / 2;
}

}  // namespace

std::vector<Cut> cuts_along(const Descent& descent, Axis axis) {
  const Space& space = descent.space;
  const Problem& problem = space.problem;
  const SizeLimits& limits = problem.single[axis];
  const int64_t size = problem.size[axis];
  const Cut seed{space.seed.single(axis), ceil_div(size, space.seed.single(axis))};
  if (limits.pin != 0 || (axis == Axis::k && !problem.split_k)) return {seed};

  std::vector<Cut> cuts;
  cuts.reserve(63);
  const auto add = [&](int64_t cut) {
    if (cut <= limits.most) cuts.push_back({cut, (size - 1) / cut + 1});
  };
  const int64_t step = cut_step(problem, axis), steps_per_fractal = kFractal / std::min(kFractal, alignment_of(step));
  const int64_t finest = ceil_div(std::max(limits.least, ceil_div(size, problem.cores)), step);
  if (space.has_many_blocks()) {
    const int64_t stride = step * steps_per_fractal, end = std::min(finest * step, size);
    for (int64_t cut = round_up(limits.least, stride); cut < end; cut = round_up(next_small_cut(axis, cut), stride)) {
      add(cut);
    }
  }
  const Ladder ladder{ceil_div(size, step), grain_in(step, std::max(kFractal, descent.grain[axis]))};
  for (int64_t rung = finest; rung < ladder.length;) {
    // Nothing between a ragged cut and the next whole fractal is worth its alignment.
    const int64_t whole = (rung + steps_per_fractal - 1) & -steps_per_fractal;
    add(rung * step);
    rung = rung == whole ? ladder.above(rung) : std::min(ladder.with_fewer_pieces(rung), whole);
  }
  add(size);

  if ((descent.careful || !limits.is_free()) && std::ranges::find(cuts, seed.size, &Cut::size) == cuts.end()) {
    cuts.insert(std::ranges::lower_bound(cuts, seed.size, {}, &Cut::size), seed);
  }
  std::erase_if(cuts, [&](const Cut& cut) { return base_range(space, axis, cut.size).empty(); });
  return cuts;
}

void trim_cuts(const Space& space, Scored& found) {
  const Problem& problem = space.problem;
  Tiling trimmed = found.tiling;
  for (const Axis axis : {Axis::m, Axis::n}) {
    if (!problem.single[axis].is_free()) continue;
    const int64_t even = single_for(problem, axis, blocks_along(problem, trimmed, axis), cut_step(problem, axis));
    if (even == trimmed.single(axis) || even + kFractal <= trimmed.single(axis)) continue;
    trimmed[kSingleFields[axis]] = narrow(even);
    const Cost cost = cost_of(space.rates, trimmed);
    if (raised(cost, kRaggedHandicap) < found.cost) found = {cost, cost, trimmed};
    trimmed = found.tiling;
  }
}

}  // namespace tilingcalc
