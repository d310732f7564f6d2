#include "tilingcalc/matmul/choose/base_blocks.hpp"

#include <algorithm>

#include "tilingcalc/matmul/choose/l1_plans.hpp"
#include "tilingcalc/matmul/choose/ladder.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"

namespace tilingcalc {
namespace {

// The values that one base size may have for a core's part.
struct BaseSizes {
  BaseSizes(const Space& space, Axis axis, int64_t single, int64_t its_unit)
      : range(base_range(space, axis, single)),
        unit(its_unit),
        cover(space.problem.base[axis].pin != 0 || range.most >= single ? range.most : kSaturated),
        ladder(single, unit, space.grain[axis]) {}

  // The size that covers the part, or else the ladder's highest rung up to `most`. It is 0 if there is none.
  int64_t at_most(int64_t most) const {
    most = std::min(most, range.most);
    const int64_t size = cover <= most ? cover : std::max(ladder.at_most(most), round_up(range.least, unit));
    return size <= most && size >= range.least ? size : 0;
  }
  int64_t least() const { return std::min(cover, round_up(range.least, unit)); }

  SizeRange range;
  int64_t unit, cover;
  Ladder ladder;
};

// baseM or baseN. With `whole_pieces`, only sizes that keep the fourth convention.
BaseSizes sizes_of(const Space& space, const Grid& grid, Side side, bool whole_pieces) {
  // No tuned table has a wider block, and it would leave L0 room for only one unit of K.
  constexpr int64_t kWidestUsualBlock = 512;
  const Problem& problem = space.problem;
  const Axis axis = axis_of(side);
  const int64_t piece = whole_pieces ? space.conventions.row_piece[axis] : 1;
  BaseSizes sizes(space, axis, grid.single[axis],
                  std::max({base_step(problem, axis), inner_unit(problem, side), piece}));
  int64_t& most = sizes.range.most;
  if (!space.has_long_lists()) most = std::min(most, std::max(kWidestUsualBlock, sizes.least()));
  if (side == Side::b && problem.bias.on && problem.chip->has_bias_table()) {
    most = std::min(most, problem.capacity[Buffer::bt] / kAccumulatorBytes);
  }
  return sizes;
}

int64_t most_c_elements(const Space& space) {
  const Problem& problem = space.problem;
  const int64_t in_l0c = problem.capacity[Buffer::l0c] / (kAccumulatorBytes * (space.rates.two_c_blocks ? 2 : 1));
  return space.converts_within_ub() ? std::min(in_l0c, problem.capacity[Buffer::ub] / 2 * 8 / problem.c.bits) : in_l0c;
}

}  // namespace

std::vector<BaseBlock> base_blocks(const Space& space, const Grid& grid) {
  std::vector<BaseBlock> blocks;
  blocks.reserve(16);
  const auto add = [&](int64_t m, int64_t n) {
    const auto is_same = [&](const BaseBlock& block) { return block.m == m && block.n == n; };
    if (m == 0 || n == 0 || std::any_of(blocks.begin(), blocks.end(), is_same)) return;
    const auto cuts_rows = [&](Axis axis, int64_t base) {
      return base < grid.single[axis] && base % space.conventions.row_piece[axis] != 0;
    };
    const Price price = cuts_rows(Axis::m, m) || cuts_rows(Axis::n, n) ? kRowPiecePrice
                        : is_recommended_block(m, n)                   ? 0
                                                                       : kOtherBlockPrice;
    blocks.push_back({narrow(m), narrow(n), space.lists == Lists::wide ? 0 : combined(price, grid.price)});
  };
  const int64_t area = most_c_elements(space), square = int64_t{1} << std::bit_width(static_cast<uint64_t>(area)) / 2;
  // An L1 that cannot hold two usual windows of each operand may do better with a much smaller or narrower block.
  constexpr int64_t kUsualL1Bytes = int64_t{192} * 1024;
  const bool has_small_l1 = l1_room(space.problem) < kUsualL1Bytes;
  for (const bool whole_pieces : {true, false}) {
    const PerAxis<int64_t>& piece = space.conventions.row_piece;
    if (whole_pieces && piece[Axis::m] == 1 && piece[Axis::n] == 1) continue;
    const BaseSizes m = sizes_of(space, grid, Side::a, whole_pieces), n = sizes_of(space, grid, Side::b, whole_pieces);
    for (const auto& [rows, columns] : {std::pair<int64_t, int64_t>{256, 256}, {128, 256}, {256, 128}}) {
      if (rows * columns <= area && m.range.holds(rows) && n.range.holds(columns)) add(rows, columns);
    }
    for (int64_t width = square; width >= (has_small_l1 ? kFractal : square / 2); width /= 2) {
      const int64_t rows = m.at_most(std::max(width, m.least())), columns = n.at_most(std::max(width, n.least()));
      if (rows == 0 || columns == 0) break;
      for (int64_t filled = area; filled > area / (has_small_l1 ? 32 : 4); filled /= 2) {
        add(m.at_most(filled / columns), columns);
        add(rows, n.at_most(filled / rows));
      }
    }
    if (whole_pieces || !space.has_long_lists()) continue;
    for (int64_t rows = m.at_most(area); rows != 0; rows = m.at_most(rows - 1)) {
      for (int64_t columns = n.at_most(area / rows); columns != 0; columns = n.at_most(columns - 1)) {
        add(rows, columns);
      }
    }
    const Tiling& smallest = space.smallest;
    if (m.range.holds(smallest.baseM) && n.range.holds(smallest.baseN)) add(smallest.baseM, smallest.baseN);
  }
  return blocks;
}

std::vector<L0Plan> l0_plans(const Space& space, const Tiling& tiling) {
  const Problem& problem = space.problem;
  const int64_t k = tiling.singleCoreK;
  const BaseSizes sizes(space, Axis::k, k, base_step(problem, Axis::k));
  // The most of K that L0A and L0B hold at once, and the bytes that a unit of K takes in L1.
  int64_t in_l0 = kSaturated, l1_bytes = 0;
  for (const Side side : kSides) {
    const int64_t bytes = l0_slot_bytes(problem, side, tiling.base(side), sizes.unit);
    const int64_t scales = problem.mx ? scale_block_bytes(tiling.base(side), sizes.unit) : 0;
    in_l0 = std::min(in_l0, problem.capacity[side == Side::a ? Buffer::l0a : Buffer::l0b] / bytes * sizes.unit);
    if (problem.mx) in_l0 = std::min(in_l0, kMxScaleL0Bytes / scales * sizes.unit);
    if (problem.input[side].position != Position::tscm) l1_bytes += bytes + scales;
  }
  const int64_t two_c_blocks = 2 * int64_t{tiling.baseM} * tiling.baseN * (space.rates.two_c_blocks ? 2 : 1);
  const bool doubles_l0c = two_c_blocks * kAccumulatorBytes <= problem.capacity[Buffer::l0c] &&
                           !space.rates.one_l0c_buffer && !mx_spills_in_l0c(problem, tiling.baseM, tiling.baseN);
  std::vector<L0Plan> plans;
  plans.reserve(4);
  const auto add = [&](int64_t base_k) {
    if (!sizes.range.holds(base_k) || std::ranges::count(plans, base_k, &L0Plan::base_k) != 0) return;
    if (!fits_ub(space, tiling, base_k, Side::b, 1)) return;
    plans.push_back({narrow(base_k), 2 * base_k <= in_l0 ? 2 : 1, doubles_l0c ? 2 : 1});
  };

  // A core with few mmads to do may overlap its pipes better with a smaller baseK. Any other takes the largest.
  constexpr int64_t kFewMmads = 4;
  const int64_t c_blocks = ceil_div(tiling.singleCoreM, tiling.baseM) * ceil_div(tiling.singleCoreN, tiling.baseN);
  const int64_t twice_in_l1 =
      std::max(l1_room_for_inputs(problem, tiling) / std::max<int64_t>(1, 2 * l1_bytes) * sizes.unit, sizes.least());
  const bool doubles_l0 = 2 * sizes.least() <= in_l0 || can_double_l0(problem, k);
  for (int64_t most = std::min({doubles_l0 ? in_l0 / 2 : in_l0, twice_in_l1, sizes.range.most});
       most >= sizes.least();) {
    const int64_t base_k =
        most < sizes.cover && space.conventions.power_of_two_k ? power_of_two_in(most) : sizes.at_most(most);
    add(base_k);
    if (!plans.empty() && product(c_blocks, ceil_div(k, base_k)) >= kFewMmads) break;
    most = space.conventions.power_of_two_k ? base_k - 1 : base_k / 2;
  }
  if (!space.has_long_lists()) return plans;
  for (const int64_t fitting : {in_l0 / 2, in_l0}) {
    for (int64_t base_k = sizes.at_most(fitting); base_k != 0; base_k = sizes.at_most(base_k * 3 / 4)) {
      add(base_k);
      if (power_of_two_in(base_k) >= sizes.unit) add(power_of_two_in(base_k));
    }
  }
  add(space.smallest.baseK);
  return plans;
}

}  // namespace tilingcalc
