#include "tilingcalc/matmul/choose/base_blocks.hpp"

#include "tilingcalc/matmul/choose/chooser.hpp"
#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"

namespace tilingcalc {
namespace {

// No tuned table has a wider block, and it would leave L0 room for only one unit of K.
constexpr int64_t kWidestBlock = 512;

// The sizes of baseM or baseN for one core's part.
struct Sides {
  SizeRange range;
  int64_t unit = 1;
  int64_t cover = 0;  // the size that takes the part in one block
  Ladder ladder;

  bool allows(int64_t size) const { return size >= range.least && size <= range.most && size % unit == 0; }

  // Of those up to `most` that take the fewest blocks, the most even or the best aligned. 0 if there is none.
  int64_t at_most(int64_t most) const {
    most = std::min(most, range.most);
    if (cover <= most) return cover;
    return ladder.at_most(most / unit) * unit;
  }
  int64_t smallest() const { return std::min(cover, ladder.least * unit); }
};

int64_t most_c_elements(const Space& space, const Conventions& conventions) {
  const Problem& problem = space.problem;
  int64_t area = problem.capacity[Buffer::l0c] / (kAccumulatorBytes * (space.rates.two_c_blocks ? 2 : 1));
  if (converts_within_ub(space)) area = std::min(area, problem.capacity[Buffer::ub] / 2 * 8 / problem.c.bits);
  if (problem.base[Axis::m].pin != 0 || problem.base[Axis::n].pin != 0) return area;
  // L1 holds two windows of each operand, and those are at least a piece of a row long.
  const int64_t row =
      bytes_of(std::min(conventions.row_piece[Axis::k], problem.size[Axis::k]), problem.input[Side::a].bits);
  const int64_t side = std::max(2 * kFractal, l1_room(problem) / (4 * std::max(row, kBlockBytes)));
  const int64_t narrowest = std::max({kFractal, conventions.row_piece[Axis::m], conventions.row_piece[Axis::n]});
  const int64_t beside = std::max(kFractal, 2 * side - narrowest);
  return std::min(area, narrowest > side ? narrowest * beside : side * side);
}

void add_block(BaseBlocks::List& list, int64_t m, int64_t n) {
  if (m == 0 || n == 0) return;
  for (const BaseBlock& block : list) {
    if (block.m == m && block.n == n) return;
  }
  list.push({narrow(m), narrow(n), is_recommended_block(m, n) ? 0 : narrow(kOtherBlockHandicap)});
}

}  // namespace

BaseBlocks::BaseBlocks(const Space& space, const Conventions& conventions)
    : space_(space), area_(most_c_elements(space, conventions)) {
  const Problem& problem = space.problem;
  for (const Side side : kSides) {
    const Axis axis = axis_of(side);
    const int64_t unit = std::max({base_step(problem, axis), inner_unit(problem, side), conventions.row_piece[axis]});
    limits_[side] = {unit, grain_in(unit, row_grain(space.rates, axis)), kMaxMmadSize};
  }
  if (problem.bias.on && problem.chip->has_bias_table()) {
    limits_[Side::b].most = problem.capacity[Buffer::bt] / kAccumulatorBytes;
  }
  width_ = int64_t{1} << std::bit_width(static_cast<uint64_t>(area_)) / 2;
}

BaseBlocks::List BaseBlocks::of(const Grid& grid, bool wants_others) const {
  SidePair<Sides> sides;
  for (const Side side : kSides) {
    const Axis axis = axis_of(side);
    const Limits& limits = limits_[side];
    const SizeRange range = base_range(space_, axis, grid.single[axis]);
    const int64_t most =
        std::min({range.most, limits.most, std::max(kWidestBlock, round_up(range.least, limits.unit))});
    const bool is_pinned = space_.problem.base[axis].pin != 0;
    if (range.empty()) return {};
    sides[side] = {{range.least, most},
                   limits.unit,
                   is_pinned || range.most >= grid.single[axis] ? range.most : kSaturated,
                   {ceil_div(grid.single[axis], limits.unit), limits.grain, ceil_div(range.least, limits.unit)}};
  }
  const Sides &m = sides[Side::a], &n = sides[Side::b];
  List list;
  for (const auto& [rows, columns] : {std::pair{256, 256}, {128, 256}, {256, 128}}) {
    if (int64_t{rows} * columns <= area_ && m.allows(rows) && n.allows(columns)) add_block(list, rows, columns);
  }
  if (!wants_others) return list;
  for (const int64_t width : {width_, width_ / 2}) {
    const int64_t rows = m.at_most(std::max(width, m.smallest())), columns = n.at_most(std::max(width, n.smallest()));
    if (rows == 0 || columns == 0) break;
    for (const int64_t area : {area_, area_ / 2}) {
      add_block(list, m.at_most(area / columns), columns);
      add_block(list, rows, n.at_most(area / rows));
    }
  }
  return list;
}

}  // namespace tilingcalc
