#include "tilingcalc/matmul/model/traffic.hpp"

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/model/reuse.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// Cutting an axis gives whole pieces and a tail. Either may number 0.
struct Pieces {
  int64_t count = 0, size = 0;
};

std::array<Pieces, 2> cut(int64_t size, int64_t piece) {
  return {{{size / piece, piece}, {size % piece != 0 ? 1 : 0, size % piece}}};
}

// The parts between cores. What a group's block moves is linear in its rows, so two heights can stand for all of them.
std::array<Pieces, 2> parts_of(const Problem& problem, const Tiling& tiling, Axis axis) {
  if (axis != Axis::m || !problem.is_grouped()) return cut(problem.size[axis], tiling.single(axis));
  const RowBlocks blocks = row_blocks(problem.group_rows, as_dealt(problem, tiling).singleCoreM);
  const int64_t lower = blocks.rows / blocks.count, taller = blocks.rows % blocks.count;
  return {{{blocks.count - taller, lower}, {taller, lower + 1}}};
}

// Gives the elements in the first `cached` base blocks of a span that is `own` wide. Blocks are taken along K first.
int64_t cached_part(int64_t own, int64_t base, int64_t k, int64_t base_k, int64_t cached) {
  const int64_t k_blocks = ceil_div(k, base_k), whole = std::min(own, cached / k_blocks * base);
  return whole * k + std::min(base, own - whole) * (cached % k_blocks * base_k);
}

// Gives the elements of an operand that one work item copies into L1.
double copied_by_item(const Problem& problem, const Tiling& tiling, Side side, int64_t own, int64_t others, int64_t k) {
  const Window window{tiling.step(side), tiling.step_k(side), tiling.depth(side)};
  const int64_t base = tiling.base(side), other_blocks = ceil_div(others, tiling.base(other(side)));
  const Loops loops{side == outer_side(tiling.iterateOrder), ceil_div(ceil_div(own, base), window.step),
                    ceil_div(k, tiling.baseK), other_blocks, ceil_div(other_blocks, tiling.step(other(side)))};
  if (problem.kernel_template == Template::mdl) return 1.0 * mdl_passes(loops, window) * own * k;
  const NormCache cache = norm_cache(loops, window);
  int64_t cached = 0;
  for (const Pieces& spans : cut(own, cache.span * base)) {
    if (spans.count != 0) cached += spans.count * cached_part(spans.size, base, k, tiling.baseK, cache.cached);
  }
  return 1.0 * cache.cached_passes * cached + 1.0 * other_blocks * (own * k - cached);
}

double copied_by_all(const Problem& problem, const Tiling& tiling, Side side) {
  double elements = 0;
  for (const Pieces& own : parts_of(problem, tiling, axis_of(side))) {
    for (const Pieces& others : parts_of(problem, tiling, axis_of(other(side)))) {
      for (const Pieces& k : parts_of(problem, tiling, Axis::k)) {
        const double items = 1.0 * own.count * others.count * k.count * problem.batch;
        if (items != 0) elements += items * copied_by_item(problem, tiling, side, own.size, others.size, k.size);
      }
    }
  }
  return elements;
}

}  // namespace

Traffic traffic_of(const Problem& problem, const Tiling& tiling) {
  Traffic traffic;
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    const int64_t bits = problem.sparse && side == Side::b ? operand.bits * 5 / 8 : operand.bits;
    if (operand.position != Position::tscm) traffic.to_l1[side] = copied_by_all(problem, tiling, side) * bits / 8;
    if (operand.position == Position::gm) traffic.gm_bytes += traffic.to_l1[side];
  }
  if (problem.c.position != Position::gm) return traffic;

  const int64_t parts = blocks_along(problem, tiling, Axis::k);
  int64_t c_bits = parts > 1 && problem.deterministic ? 8 * kAccumulatorBytes : problem.c.bits;
  // The vector cores read the cube's C back, unless it came to them in UB, and write their own.
  if (problem.vector.on)
    c_bits = (problem.chip->matmul.fixpipe_reaches_ub ? 0 : 2 * c_bits) + bits_of(problem.vector.dtype);
  traffic.gm_bytes += 1.0 * rows_computed(problem) * problem.size[Axis::n] * parts * problem.batch * c_bits / 8;
  if (problem.expands_weight()) {
    const int64_t read_and_written = stored_bits(problem, Side::b) + problem.input[Side::b].bits;
    traffic.gm_bytes += 1.0 * elements_read(problem, Side::b) * matrices_read(problem, Side::b) * read_and_written / 8;
  }
  return traffic;
}

}  // namespace tilingcalc
