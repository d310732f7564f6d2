#include "tilingcalc/matmul/choose/space.hpp"

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {

void Space::count_listed(int64_t candidates) const {
  constexpr int64_t kMostListed = 100'000'000;
  if (!is_exhaustive() || (listed += candidates) <= kMostListed) return;
  throw InputError("exhaustive: this request has too many tilings to try; pin a size, or leave the option out");
}

bool Space::forces(std::string_view warning) const {
  return allowed.warnings != 0 && (allowed.warnings & rule_bit(warning)) != 0;
}

bool Space::has_many_blocks() const {
  return problem.is_cyclic() || (forces("grid") && block_count(problem, smallest) > problem.cores);
}

bool Space::converts_within_ub() const {
  return problem.chip->matmul.converts_nd_in_ub && !problem.chip->has_fixpipe && !forces("ub-trans");
}

[[gnu::noinline]] bool Space::admits(Tiling& tiling) const {
  derive_fields(problem, tiling);
  return tilingcalc::admits(problem, tiling, allowed);
}

[[gnu::noinline]] bool Space::may_admit(const Tiling& tiling, FieldSet fields) const {
  return tilingcalc::admits(problem, tiling, allowed, fields);
}

SizeRange base_range(const Space& space, Axis axis, int64_t single) {
  const Problem& problem = space.problem;
  const SizeLimits& limits = problem.base[axis];
  const bool is_one_block = axis == Axis::k
                                ? problem.schedule == Schedule::outer
                                : (space.typical && problem.is_cyclic() && problem.schedule == Schedule::inner) ||
                                      (axis == Axis::m && problem.is_grouped());
  const bool is_three_blocks = problem.schedule == Schedule::nbuffer33 && axis != Axis::n;
  const int64_t needed = is_one_block ? single : is_three_blocks ? ceil_div(single, kNBufferBlocks) : 1;
  const int64_t least = std::max(limits.least, needed);
  if (limits.pin != 0) return {std::max(least, limits.pin), limits.pin};
  return {least, std::min({round_up(std::max(least, single), base_step(problem, axis)), limits.most, kMaxMmadSize})};
}

int64_t least_step(const Space& space, Side side, Side outer, int64_t count) {
  if (space.problem.schedule == Schedule::nbuffer33 && side == Side::a) return count;
  if (space.problem.schedule == Schedule::outer && side == outer) return space.typical && count == 1 ? 0 : 2;
  return 1;
}

}  // namespace tilingcalc
