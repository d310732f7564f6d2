#include "tilingcalc/matmul/choose/search/placement.hpp"

#include "tilingcalc/matmul/choose/search/forecast.hpp"
#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"

namespace tilingcalc {
namespace {

// A smaller baseK costs the cube more, but gives windows that are finer or better aligned.
void try_depths(Placement& placement, int32_t l0_buffers, int64_t most, int64_t least) {
  const Descent& descent = placement.descent;
  const DepthRange& k = placement.block.k;
  const Ladder ladder{ceil_div(placement.grid.single[Axis::k], k.unit), grain_in(k.unit, descent.grain[Axis::k]),
                      least};
  for (int64_t units = ladder.at_most(most); units != 0 && descent.promises(placement.block.forecast);
       units = ladder.at_most(units - 1)) {
    if (placement.set_depth(units, l0_buffers)) {
      descent.space.rates.norm ? try_norm_caches(placement) : try_mdl_windows(placement);
    } else if (!is_one_mmad(placement.grid, placement.cost, placement.k_blocks)) {
      break;
    }
  }
}

}  // namespace

void try_windows(Descent& descent, const GridChoice& grid, const BlockChoice& block) {
  Placement placement(descent, grid, block);
  if (descent.careful) {
    descent.spend(10);
    if (!descent.space.admits_blocks(placement.tiling)) return;
  }
  try_depths(placement, 2, block.k.paired, block.k.least);
  try_depths(placement, 1, block.k.most, std::max(block.k.least, block.k.paired + 1));
}

Placement::Placement(Descent& its_descent, const GridChoice& its_grid, const BlockChoice& its_block)
    : descent(its_descent),
      grid(its_grid),
      block(its_block),
      cost(block_cost(descent.space.rates, grid.cost, block.side[Side::a].base, block.side[Side::b].base)),
      tiling(tiling_with(grid, {{cost.base[Side::a], cost.base[Side::b], block.k.least * block.k.unit}})),
      count(cost.count),
      converts_(converts_within_ub(descent.space)) {
  const Problem& problem = descent.space.problem;
  tiling.dbL0C = block.double_l0c ? 2 : 1;
  room = l1_room(problem) - l1_bias_bytes(problem, tiling) - l1_dequant_bytes(problem, tiling);
  if (!descent.careful) return;
  for (const Side side : kSides) {
    // A schedule's rules count the blocks of a pinned size, even beyond the axis.
    if (problem.schedule != Schedule::inner) count[side] = ceil_div(tiling.single(side), tiling.base(side));
    // With no window yet, the footprint is what is there whatever the window.
    demand[side].held = std::max(l1_batch_bytes(problem, tiling, side), l1_operand_bytes(problem, tiling, side));
    room -= l1_scale_bytes(problem, tiling, side);
  }
}

bool Placement::set_depth(int64_t units, int32_t l0_buffers) {
  const Problem& problem = descent.space.problem;
  descent.spend(2);
  tiling.baseK = narrow(units * block.k.unit);
  k_blocks = (tiling.singleCoreK - 1) / tiling.baseK + 1;
  tiling.dbL0A = tiling.dbL0B = l0_buffers;
  handicap_ = block.handicap + (l0_buffers == 1 ? kSingleBufferHandicap : 0);
  compute_ = compute_cost(descent.space.rates, grid.cost, cost, tiling.baseK, l0_buffers == 2, block.double_l0c);
  if (!promises(least_cost(grid.cost, cost, compute_, block.feeds))) return false;
  for (const Side side : kSides) {
    demand[side].block = block.side[side].unit_bytes * units;
    if (problem.mx && problem.input[side].scale_position != Position::tscm) {
      demand[side].scales = scale_block_bytes(tiling.base(side), tiling.baseK);
    }
  }
  return true;
}

Feed Placement::feed(Side side, const Window& window, int64_t other_step, Side outer) {
  descent.owe(2);
  return feed_cost(descent.space.rates, grid.cost, cost, compute_, side, window, other_step, outer);
}

Feed Placement::with_one_buffer(const Feed& feed) const {
  const Cost time = feed.time - feed.time / 4;
  return {time, std::max<Cost>(0, time - times(compute_.run_on / 2, feed.copies)), 0, feed.copies};
}

int64_t Placement::most_step_k(Side side, int64_t most) {
  const Operand& operand = descent.space.problem.input[side];
  // `fp32-k8`
  if (side == Side::b && operand.dtype == Dtype::float32 && tiling.baseK == operand.c0)
    most = std::min<int64_t>(most, 1);
  most = std::min(most, (operand.k_inner ? kMaxWindowColumns : kMaxWindowRows) / tiling.baseK);
  return converts_ ? convertible(side, {1, most}, &Window::step_k) : most;
}

int64_t Placement::most_step(Side side, int64_t step_k, int64_t most) {
  const Problem& problem = descent.space.problem;
  const int64_t base = tiling.base(side);
  if (most_step_k(side, step_k) < step_k) return 0;
  // `inner-align`
  if (descent.careful && base % inner_unit(problem, side) != 0 && base < tiling.single(side)) {
    most = std::min<int64_t>(most, 1);
  }
  most = std::min(most, (problem.input[side].k_inner ? kMaxWindowRows : kMaxWindowColumns) / base);
  return converts_ ? convertible(side, {most, step_k}, &Window::step) : most;
}

// Shrinks one size of the window until it keeps `ub-trans`.
int64_t Placement::convertible(Side side, Window window, int64_t Window::*size) {
  const int64_t limit = descent.space.problem.capacity[Buffer::ub] / 2;
  while (window.*size > 0) {
    set_window(side, window);
    const int64_t bytes = conversion_bytes(descent.space.problem, tiling, side);
    if (bytes <= limit) break;
    window.*size = std::min(window.*size - 1, window.*size * limit / bytes + 1);
  }
  return window.*size;
}

void Placement::spread_scales(Side side, Window& window, int64_t spare) const {
  const int64_t copies = descent.space.rates.norm ? k_blocks : ceil_div(k_blocks, window.step_k);
  const int64_t more = spare / std::max<int64_t>(1, window.depth * demand[side].scales);
  window.per_scale_copy = Ladder{copies}.at_most(std::min(1 + more, kMaxMxFactor));
}

void Placement::set_window(Side side, const Window& window) {
  const SideFields& fields = kSideFields[side];
  tiling[fields.step] = narrow(window.step);
  tiling[fields.step_k] = narrow(window.step_k);
  tiling[fields.depth] = narrow(window.depth);
}

void Placement::offer(Side outer, Side first, const Window& one, const Window& another, Cost total) {
  least_offered = std::min(least_offered, total);
  const Cost score = raised(total, handicap_);
  if (score > descent.shortlist.bar()) return;
  tiling.iterateOrder = outer == outer_side(0) ? 0 : 1;
  set_window(first, one);
  set_window(other(first), another);
  if (descent.space.problem.mx) {
    SidePair<MxFactors> factors{};
    factors[first].k = one.per_scale_copy;
    factors[other(first)].k = another.per_scale_copy;
    tiling.mxTypePara = mx_type_para(factors);
  }
  if (!descent.careful || descent.space.admits(tiling)) descent.shortlist.offer({score, total, tiling});
  descent.spend(descent.careful ? 10 : 0);
}

}  // namespace tilingcalc
