// The chooser's lists of the base blocks of C for a grid, and of the ways to hold each in L0.
#include <algorithm>

#include "tilingcalc/matmul/choose/ladder.hpp"
#include "tilingcalc/matmul/choose/lists.hpp"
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
        ladder(single, unit, space.grain[axis]),
        takes_all(space.is_exhaustive()) {}

  // The size that covers the part, or else the ladder's highest rung up to `most`. It is 0 if there is none.
  int64_t at_most(int64_t most) const {
    most = std::min(most, range.most);
    if (cover <= most) return cover >= range.least ? cover : 0;
    const int64_t size =
        std::max(takes_all ? round_down(most, unit) : ladder.at_most(most), round_up(range.least, unit));
    return size <= most ? size : 0;
  }
  int64_t least() const { return std::min(cover, round_up(range.least, unit)); }

  SizeRange range;
  int64_t unit, cover;
  Ladder ladder;
  bool takes_all;
};

// baseM or baseN. A size that does not cover the part is a multiple of `piece`.
BaseSizes sizes_of(const Space& space, const Grid& grid, Side side, int64_t piece) {
  // No tuned table has a wider block, and it would leave L0 room for only one unit of K.
  constexpr int64_t kWidestUsualBlock = 512;
  const Problem& problem = space.problem;
  const Axis axis = axis_of(side);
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

// Calls add(m, n) for blocks of these sizes that cut the core's part evenly, and that fill L0C once or twice.
template <typename Add>
void add_even_blocks(const Space& space, const BaseSizes& m, const BaseSizes& n, int64_t area, const Add& add) {
  // An L1 that cannot hold two usual windows of each operand may do better with a much smaller block.
  const bool has_small_l1 = l1_room(space.problem) < int64_t{192} * 1024;
  const int64_t narrowest = has_small_l1 ? 32 : area < int64_t{128} * 256 ? 64 : 128;
  for (int64_t width = 256; width >= narrowest; width /= 2) {
    const int64_t rows = m.at_most(std::max(width, m.least())), columns = n.at_most(std::max(width, n.least()));
    if (rows == 0 || columns == 0) return;
    for (int64_t filled = area; filled > area / (has_small_l1 ? 16 : 4); filled /= 2) {
      add(m.at_most(filled / columns), columns);
      add(rows, n.at_most(filled / rows));
    }
  }
  // A part that is one block may be better halved, so that one half is written while the other is computed.
  if (product(m.cover, n.cover) <= area / 2) add(m.at_most(m.cover / 2 + kFractal / 2), n.cover);
  for (int64_t rows = space.has_long_lists() ? m.at_most(area) : 0; rows != 0; rows = m.at_most(rows - 1)) {
    for (int64_t columns = n.at_most(area / rows); columns != 0; columns = n.at_most(columns - 1)) add(rows, columns);
  }
}

}  // namespace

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

[[gnu::noinline]] std::vector<BaseBlock> base_blocks(const Space& space, const Grid& grid, Price most_price) {
  const PerAxis<int64_t>& piece = space.conventions.row_piece;
  const auto priced = [&](Price price) { return space.has_prices() ? combined(price, grid.price) : 0; };
  std::vector<BaseBlock> blocks;
  blocks.reserve(16);
  Price price = 0;
  const auto add = [&](int64_t m, int64_t n) {
    // Repeats do no harm, so a long list is not searched for them to its end.
    const auto end = blocks.begin() + std::min<std::ptrdiff_t>(std::ssize(blocks), 64);
    const auto is_same = [&](const BaseBlock& block) { return block.m == m && block.n == n; };
    if (m != 0 && n != 0 && std::none_of(blocks.begin(), end, is_same)) {
      blocks.push_back({narrow(m), narrow(n), priced(price)});
    }
  };
  const int64_t area = most_c_elements(space);
  const BaseSizes m = sizes_of(space, grid, Side::a, piece[Axis::m]),
                  n = sizes_of(space, grid, Side::b, piece[Axis::n]);
  for (const auto& [rows, columns] : {std::pair<int64_t, int64_t>{256, 256}, {128, 256}, {256, 128}}) {
    if (rows * columns <= area && m.range.holds(rows) && n.range.holds(columns)) add(rows, columns);
  }
  price = kOtherBlockPrice;
  if (priced(price) <= most_price) add_even_blocks(space, m, n, area, add);
  price = kRowPiecePrice;
  if (priced(price) <= most_price && piece[Axis::m] * piece[Axis::n] > 1) {
    add_even_blocks(space, sizes_of(space, grid, Side::a, 1), sizes_of(space, grid, Side::b, 1), area, add);
  }
  const Tiling& smallest = space.smallest;
  if (space.has_long_lists() && m.range.holds(smallest.baseM) && n.range.holds(smallest.baseN)) {
    add(smallest.baseM, smallest.baseN);
  }
  space.count_listed(std::ssize(blocks));
  return blocks;
}

[[gnu::noinline]] std::vector<L0Plan> l0_plans(const Space& space, const Tiling& tiling) {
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
  const int64_t in_l1 = l1_room_for_inputs(problem, tiling) / std::max<int64_t>(1, l1_bytes) * sizes.unit;
  const bool doubles_l0 = 2 * sizes.least() <= in_l0 || can_double_l0(problem, k);
  const int64_t most_in_l1 = std::max(space.conventions.doubles_l1 ? in_l1 / 2 : in_l1, sizes.least());
  for (int64_t most = std::min({doubles_l0 ? in_l0 / 2 : in_l0, most_in_l1, sizes.range.most});
       most >= sizes.least();) {
    const int64_t base_k =
        most < sizes.cover && space.conventions.power_of_two_k ? power_of_two_in(most) : sizes.at_most(most);
    add(base_k);
    if (!plans.empty() && 2 * base_k <= in_l1 && product(c_blocks, ceil_div(k, base_k)) >= kFewMmads) break;
    most = space.conventions.power_of_two_k ? base_k - 1 : base_k / 2;
  }
  if (!space.has_long_lists()) return plans;
  for (const int64_t fitting : {in_l0 / 2, in_l0}) {
    for (int64_t base_k = sizes.at_most(fitting); base_k != 0;
         base_k = sizes.at_most(space.is_exhaustive() ? base_k - 1 : base_k * 3 / 4)) {
      add(base_k);
      if (power_of_two_in(base_k) >= sizes.unit) add(power_of_two_in(base_k));
    }
  }
  add(space.smallest.baseK);
  space.count_listed(std::ssize(plans));
  return plans;
}

}  // namespace tilingcalc
