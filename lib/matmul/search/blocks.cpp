#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/footprint.hpp"
#include "tilingcalc/matmul/search/effort.hpp"
#include "tilingcalc/matmul/search/forecast.hpp"
#include "tilingcalc/matmul/search/ladder.hpp"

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
        double_area_(l0c_area(space_, 2)),
        converts_(converts_within_ub(space_)) {}

  // C's rows run along one side, which alone decides how well they are written. It makes the outer loop.
  void list() {
    if (k_.least > k_.most) return;
    const Side along = rates_.c_rows_along_n ? Side::b : Side::a, across = other(along);
    const std::vector<BaseSide> alongs = sides_of(along), acrosses = sides_of(across);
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
  // False when no block that is narrower across C's rows can do either.
  bool consider(const BaseSide& a, const BaseSide& b, Cost feeds, Cost write) {
    const BlockCost cost = assemble_block(rates_, grid_, a, b, write);
    if (grid_.cost.fixed + std::max(cost.fixpipe, cost.scalar) >= blocks_.cutoff) return false;
    const int64_t l0_units = std::min(a.l0_units, b.l0_units);
    const int64_t most =
        std::min(k_.most, problem_.capacity[Buffer::l1] / std::max<int64_t>(1, a.unit_bytes + b.unit_bytes));
    if (most < k_.least) return true;
    BlockChoice block{.feeds = feeds,
                      .handicap = grid_.handicap + block_handicap(a.base, b.base),
                      .side = {{a, b}},
                      .k = {k_.unit, k_.least, std::min(most, l0_units), std::min(most, l0_units / 2)},
                      .double_l0c = a.base * b.base <= double_area_};
    const ComputeCost compute = forecast_compute(rates_, grid_, block, cost);
    if (raised(least_cost(grid_.cost, cost, compute, feeds), block.handicap) >= blocks_.cutoff) return true;
    block.forecast = raised(forecast_total(space_, grid_, block, cost, compute), block.handicap);
    if (block.forecast < blocks_.from || block.forecast >= blocks_.cutoff) return true;
    blocks_.choices.push_back(block);
    if (blocks_.from == 0) blocks_.cutoff = std::min(blocks_.cutoff, descent_.cutoff(block.forecast, kBlockMargin));
    return true;
  }

  // The sizes worth trying for baseM or baseN, largest first.
  std::vector<BaseSide> sides_of(Side side) const {
    const Axis axis = axis_of(side);
    const SizeRange range = base_range(space_, axis, grid_.single[axis]);
    int64_t most = std::min(range.most, area_ / std::min(kFractal, space_.seed.base(other(side))));
    if (side == Side::b && problem_.bias.on && problem_.chip->has_bias_table()) {
      most = std::min(most, problem_.capacity[Buffer::bt] / kAccumulatorBytes);
    }
    std::vector<BaseSide> sides;
    if (range.least > most) return sides;
    sides.reserve(18);
    if (problem_.base[axis].pin != 0) {
      add_side(side, most, sides);
      return sides;
    }
    const int64_t step = base_step(problem_, axis), size = grid_.cost.size[axis];
    const int64_t unit = space_.forces("inner-align") ? step : std::max(step, inner_unit(problem_, side));
    // One block that covers the core's axis need not be a whole number of units.
    const int64_t cover = round_up(std::max(range.least, grid_.single[axis]), step);
    const Ladder ladder{ceil_div(size, unit), grain_in(unit, descent_.grain[axis]), ceil_div(range.least, unit)};
    // Each block along this side loads all of the other operand into L0.
    const int64_t most_count =
        (blocks_.cutoff - grid_.cost.fixed - grid_.l0_pass[side]) / (grid_.l0_pass[other(side)] | 1);
    for (int64_t rung = ladder.at_most(cover <= most ? kSaturated : most / unit); rung != 0;
         rung = ladder.at_most(thinned(rung - 1, ladder))) {
      const int64_t base = std::min(rung * unit, cover);
      if ((size - 1) / base >= most_count) break;
      add_side(side, base, sides);
    }
    return sides;
  }

  // Many wide blocks are much alike, whatever their exact width.
  int64_t thinned(int64_t rung, const Ladder& ladder) const {
    if (!descent_.hurried || rung <= 16 || rung * 4 >= ladder.length) return rung;
    return std::max(rung & -(power_of_two_in(rung) / 4), std::min(rung, ladder.least));
  }

  void add_side(Side side, int64_t base, std::vector<BaseSide>& sides) const {
    const int64_t l0_bytes = l0_block_bytes(problem_, side, base, k_.unit);
    int64_t l0_units = problem_.capacity[side == Side::a ? Buffer::l0a : Buffer::l0b] / l0_bytes;
    if (problem_.mx) l0_units = std::min(l0_units, kMxScaleL0Bytes / scale_block_bytes(base, k_.unit));
    if (l0_units < k_.least) return;
    const InputRates& input = rates_.input[side];
    const int64_t unit_bytes = !input.stream.moves ? 0
                               : problem_.sparse   ? l1_block_bytes(problem_, side, base, k_.unit)
                                                   : l0_bytes;
    const int64_t count = (grid_.cost.size[axis_of(side)] - 1) / base + 1;
    const int64_t k_units = (grid_.single[Axis::k] - 1) / k_.unit + 1;
    // MDL's windows take up to all of L1, or half for a double buffer. Norm copies each base block.
    const int64_t l1 = problem_.capacity[Buffer::l1], strip_bytes = unit_bytes * k_units;
    const int64_t window =
        converts_ && problem_.input[side].format == Format::nd ? std::min(l1, problem_.capacity[Buffer::ub] / 2) : l1;
    const int64_t fills = grid_.bytes[side] / window;
    const int64_t copies =
        rates_.norm ? count * ceil_div(k_units, l0_units) : std::max({count, fills, 2 * (grid_.bytes[side] / l1)});
    const Cost pass = input.k_inner ? grid_.pass[side] : least_pass(rates_, grid_.cost, side, base);
    const Cost resident =
        sides.empty() ? grid_.pass[side] + latency_of(rates_, grid_, side, fills + 1) : sides.back().resident;
    sides.push_back({base, count, resident, pass + latency_of(rates_, grid_, side, copies), unit_bytes, strip_bytes,
                     l0_units, strip_bytes == 0 ? count : window / strip_bytes});
  }

  Descent& descent_;
  const Space& space_;
  const Problem& problem_;
  const Rates& rates_;
  const GridChoice& grid_;
  Listing<BlockChoice>& blocks_;
  const DepthRange k_;
  const int64_t area_, double_area_;
  const bool converts_;
};

}  // namespace

void list_blocks(Descent& descent, const GridChoice& grid, Listing<BlockChoice>& blocks) {
  BlockLister(descent, grid, blocks).list();
}

}  // namespace tilingcalc
