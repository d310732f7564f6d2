#include "tilingcalc/matmul/choose/search/effort.hpp"
#include "tilingcalc/matmul/choose/search/forecast.hpp"
#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"

namespace tilingcalc {
namespace {

DepthRange depth_range(const Space& space, int64_t single_k) {
  const SizeRange range = base_range(space, Axis::k, single_k);
  const int64_t step = base_step(space.problem, Axis::k), seed = space.seed.baseK;
  // A pin, or the half step that is all that fits, is the only choice.
  if (space.problem.base[Axis::k].pin != 0 || seed % step != 0) return {seed, 1, seed >= range.least ? 1 : 0};
  return {step, ceil_div(range.least, step), range.most / step};
}

// Of a base block of C, in elements.
int64_t l0c_area(const Space& space, int64_t buffers) {
  return space.problem.capacity[Buffer::l0c] / (kAccumulatorBytes * buffers * (space.rates.two_c_blocks ? 2 : 1));
}

int64_t most_area(const Space& space) {
  if (!converts_within_ub(space)) return l0c_area(space, 1);
  return std::min(l0c_area(space, 1), space.problem.capacity[Buffer::ub] / 2 * 8 / space.problem.c.bits);
}

class BlockLister {
 public:
  BlockLister(Descent& descent, const GridChoice& grid, Listing<BlockChoice>& blocks)
      : descent_(descent),
        space_(descent.space),
        problem_(space_.problem),
        rates_(space_.rates),
        grid_(grid),
        blocks_(blocks),
        k_(depth_range(space_, grid.single[Axis::k])),
        area_(most_area(space_)),
        double_area_(l0c_area(space_, 2)) {}

  // C's rows run along one side, which alone decides how well they are written. It makes the outer loop.
  void list() {
    if (k_.least > k_.most) return;
    const Side along = rates_.c_rows_along_n ? Side::b : Side::a, across = other(along);
    const std::vector<BaseSide>&alongs = sides_of(along), &acrosses = sides_of(across);
    const Cost l0_along = grid_.l0_pass[along], l0_across = grid_.l0_pass[across];
    auto widest = acrosses.end();
    int64_t evaluations = 0;
    for (const BaseSide& one : alongs) {
      while (widest != acrosses.begin() && std::prev(widest)->base * one.base <= area_) --widest;
      Cost write = -1;
      for (auto another = widest; another != acrosses.end(); ++another) {
        const Cost most = blocks_.cutoff - grid_.cost.fixed;
        if (times(l0_along, another->count) + times(l0_across, one.count) >= most) break;
        const BaseSide &a = along == Side::a ? one : *another, &b = along == Side::a ? *another : one;
        const Cost feeds = forecast_feeds(space_, grid_, a, b);
        if (side_by_side(feeds, grid_.cost.cube) >= most) continue;
        if (write < 0) write = least_write(rates_, grid_.cost, one.base);
        ++evaluations;
        if (write >= most || !consider(a, b, feeds, write)) break;
      }
    }
    descent_.spend(evaluations + std::ssize(alongs) + std::ssize(acrosses));
  }

 private:
  // What all base sizes of one side share.
  struct SideFacts {
    Side side = Side::a;
    bool moves = true;
    bool is_uncut = false;  // the base size does not cut its stored rows
    int64_t size = 0, l0_capacity = 0, k_units = 1;
    int64_t least_copies = 0;  // streamed under MDL, with two windows in L1
    Cost resident = 0;
  };

  // False when no block that is narrower across C's rows can do either.
  bool consider(const BaseSide& a, const BaseSide& b, Cost feeds, Cost write) {
    const BlockCost cost = assemble_block(rates_, grid_, a, b, write);
    if (grid_.cost.fixed + std::max(cost.fixpipe, cost.scalar) >= blocks_.cutoff) return false;
    const int64_t l0_units = std::min(a.l0_units, b.l0_units);
    const int64_t most =
        std::min(k_.most, problem_.capacity[Buffer::l1] / std::max<int64_t>(1, a.unit_bytes + b.unit_bytes));
    if (most < k_.least) return true;
    BlockChoice& block = block_;
    block.feeds = feeds;
    block.handicap = grid_.handicap + block_handicap(a.base, b.base);
    block.k = {k_.unit, k_.least, std::min(most, l0_units), std::min(most, l0_units / 2)};
    block.double_l0c = a.base * b.base <= double_area_ && !mx_spills_in_l0c(problem_, a.base, b.base);
    const ComputeCost compute = forecast_compute(rates_, grid_, block, cost);
    if (raised(least_cost(grid_.cost, cost, compute, feeds), block.handicap) >= blocks_.cutoff) return true;
    block.side[Side::a] = a;
    block.side[Side::b] = b;
    block.forecast = raised(forecast_total(space_, grid_, block, cost, compute), block.handicap);
    if (block.forecast < blocks_.from || block.forecast >= blocks_.cutoff) return true;
    blocks_.choices.push_back(block);
    if (blocks_.from == 0) blocks_.cutoff = std::min(blocks_.cutoff, descent_.cutoff(block.forecast, kBlockMargin));
    return true;
  }

  // The sizes worth trying for baseM or baseN, largest first.
  const std::vector<BaseSide>& sides_of(Side side) const {
    const Axis axis = axis_of(side);
    const SizeRange range = base_range(space_, axis, grid_.single[axis]);
    int64_t most = std::min(range.most, area_ / std::min(kFractal, space_.seed.base(other(side))));
    if (side == Side::b && problem_.bias.on && problem_.chip->has_bias_table()) {
      most = std::min(most, problem_.capacity[Buffer::bt] / kAccumulatorBytes);
    }
    std::vector<BaseSide>& sides = descent_.sides[side];
    sides.clear();
    if (range.least > most) return sides;
    const SideFacts facts = facts_of(side);
    if (problem_.base[axis].pin != 0) {
      add_side(facts, most, sides);
      return sides;
    }
    const int64_t step = base_step(problem_, axis), size = grid_.cost.size[axis];
    const int64_t unit = space_.forces("inner-align") ? step : std::max(step, inner_unit(problem_, side));
    // One block that covers the core's axis need not be a whole number of units.
    const int64_t cover = round_up(std::max(range.least, grid_.single[axis]), step);
    const Ladder ladder{ceil_div(size, unit), grain_in(unit, descent_.grain[axis]), ceil_div(range.least, unit)};
    // Each block along this side loads all of the other operand into L0, and keeps the scalar unit busy.
    const Cost per_block =
        std::max({grid_.l0_pass[other(side)],
                  rates_.scale(grid_.cost.rounds, 1, rates_.scalar_block + rates_.scalar_mmad), Cost{1}});
    const int64_t most_count = (blocks_.cutoff - grid_.cost.fixed) / per_block;
    for (int64_t rung = ladder.at_most(cover <= most ? kSaturated : most / unit); rung != 0;
         rung = ladder.at_most(rung - 1)) {
      const int64_t base = std::min(rung * unit, cover);
      if ((size - 1) / base >= most_count) break;
      add_side(facts, base, sides);
    }
    return sides;
  }

  SideFacts facts_of(Side side) const {
    const InputRates& input = rates_.input[side];
    const int64_t fills = grid_.bytes[side] / grid_.window[side];
    return {side,
            input.stream.moves,
            input.k_inner || input.stream.pitch_bits == 0,
            grid_.cost.size[axis_of(side)],
            problem_.capacity[side == Side::a ? Buffer::l0a : Buffer::l0b],
            ceil_div(grid_.single[Axis::k], k_.unit),
            std::max(fills, grid_.bytes[side] / problem_.capacity[Buffer::l1] * 2),
            grid_.pass[side] + (input.stream.moves ? latency_of(rates_, grid_, fills + 1) : 0)};
  }

  void add_side(const SideFacts& facts, int64_t base, std::vector<BaseSide>& sides) const {
    const Side side = facts.side;
    const int64_t l0_bytes = l0_slot_bytes(problem_, side, base, k_.unit), count = (facts.size - 1) / base + 1;
    int64_t l0_units = facts.l0_capacity / l0_bytes;
    if (problem_.mx) l0_units = std::min(l0_units, kMxScaleL0Bytes / scale_block_bytes(base, k_.unit));
    if (l0_units < k_.least) return;
    if (!facts.moves) return sides.push_back({.base = base, .count = count, .l0_units = l0_units, .most_step = count});

    const int64_t unit_bytes = problem_.sparse ? l1_block_bytes(problem_, side, base, k_.unit) : l0_bytes;
    const int64_t strip_bytes = unit_bytes * facts.k_units, most_step = grid_.window[side] / strip_bytes;
    const int64_t copies =
        rates_.norm ? count * ceil_div(facts.k_units, l0_units) : std::max(count, facts.least_copies);
    const Cost pass = facts.is_uncut || count == 1 ? grid_.pass[side] : least_pass(rates_, grid_.cost, side, base);
    // A window of several strips wastes less on each row's ends.
    const Cost row_ends = most_step != 0 && most_step < count ? (pass - grid_.pass[side]) / most_step : 0;
    sides.push_back({base, count, facts.resident + row_ends, pass + latency_of(rates_, grid_, copies), unit_bytes,
                     strip_bytes, l0_units, most_step});
  }

  Descent& descent_;
  const Space& space_;
  const Problem& problem_;
  const Rates& rates_;
  const GridChoice& grid_;
  Listing<BlockChoice>& blocks_;
  const DepthRange k_;
  const int64_t area_, double_area_;
  BlockChoice block_;  // the one at hand
};

}  // namespace

void list_blocks(Descent& descent, const GridChoice& grid, Listing<BlockChoice>& blocks) {
  BlockLister(descent, grid, blocks).list();
}

}  // namespace tilingcalc
