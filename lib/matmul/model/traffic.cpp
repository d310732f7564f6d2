#include "tilingcalc/matmul/model/traffic.hpp"

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/model/reuse.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// Holds batch x M x N x K.
using Count = __uint128_t;

struct Moved {
  Count elements = 0, instructions = 0;

  void add(Count times, const Moved& each) {
    elements += times * each.elements;
    instructions += times * each.instructions;
  }
};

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

// The first `cached` base blocks of a span `own` wide, taken K first.
Moved cached_part(int64_t own, int64_t base, int64_t k, int64_t base_k, int64_t cached) {
  const int64_t k_blocks = ceil_div(k, base_k), whole = std::min(own, cached / k_blocks * base);
  const int64_t partial = std::min(base, own - whole), partial_blocks = partial == 0 ? 0 : cached % k_blocks;
  return {Count(whole) * k + Count(partial) * partial_blocks * base_k,
          Count(ceil_div(whole, base)) * k_blocks + partial_blocks};
}

// One work item's copies of an operand into L1.
Moved copies_of(const Problem& problem, const Tiling& tiling, Side side, int64_t own, int64_t others, int64_t k) {
  const Window window{tiling.step(side), tiling.step_k(side), tiling.depth(side)};
  const int64_t base = tiling.base(side), blocks = ceil_div(own, base);
  const int64_t other_blocks = ceil_div(others, tiling.base(other(side)));
  const Loops loops{side == outer_side(tiling.iterateOrder), ceil_div(blocks, window.step), ceil_div(k, tiling.baseK),
                    other_blocks, ceil_div(other_blocks, tiling.step(other(side)))};
  Moved moved;
  if (problem.kernel_template == Template::mdl) {
    moved.add(mdl_passes(loops, window),
              {Count(own * k), Count(loops.windows * ceil_div(loops.k_blocks, window.step_k))});
    return moved;
  }
  const NormCache cache = norm_cache(loops, window);
  Moved cached;
  for (const Pieces& spans : cut(own, cache.span * base)) {
    cached.add(spans.count, cached_part(spans.size, base, k, tiling.baseK, cache.cached));
  }
  moved.add(cache.cached_passes, cached);
  moved.add(other_blocks, {Count(own * k) - cached.elements, Count(blocks * loops.k_blocks) - cached.instructions});
  return moved;
}

Moved all_copies_of(const Problem& problem, const Tiling& tiling, Side side) {
  Moved moved;
  if (problem.input[side].position == Position::tscm) return moved;
  const auto ks = cut(problem.size[Axis::k], tiling.singleCoreK);
  const auto all_others = parts_of(problem, tiling, axis_of(other(side)));
  for (const Pieces& own : parts_of(problem, tiling, axis_of(side))) {
    for (const Pieces& others : all_others) {
      for (const Pieces& k : ks) {
        if (own.count == 0 || others.count == 0 || k.count == 0) continue;
        moved.add(Count(own.count * others.count) * Count(k.count * problem.batch),
                  copies_of(problem, tiling, side, own.size, others.size, k.size));
      }
    }
  }
  return moved;
}

// Over all cores.
int64_t base_blocks_along(const Problem& problem, const Tiling& tiling, Axis axis) {
  int64_t blocks = 0;
  for (const Pieces& pieces : parts_of(problem, tiling, axis)) {
    blocks += pieces.count * ceil_div(pieces.size, tiling.base(axis));
  }
  return blocks;
}

int64_t saturated(Count count) { return static_cast<int64_t>(std::min<Count>(count, kSaturated)); }

Flow flow_of(const Moved& moved, int64_t bits) {
  return {bytes_of(saturated(moved.elements), bits), saturated(moved.instructions)};
}

double bytes_in(const Moved& moved, int64_t bits) {
  return static_cast<double>(moved.elements) * static_cast<double>(bits) / 8;
}

}  // namespace

Traffic traffic_of(const Problem& problem, const Tiling& tiling) {
  PerAxis<int64_t> blocks{};
  for (const Axis axis : kAxes) blocks[axis] = base_blocks_along(problem, tiling, axis);
  const Count c_blocks = Count(blocks[Axis::m] * blocks[Axis::n]) * problem.batch, mmads = c_blocks * blocks[Axis::k];
  Traffic traffic{.mmads = saturated(mmads)};

  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    const bool sparse = problem.sparse && side == Side::b;
    const int64_t bits = sparse ? operand.bits * 5 / 8 : operand.bits;
    const Moved copied = all_copies_of(problem, tiling, side);
    const Count loaded = Count(elements_read(problem, side)) * Count(blocks[axis_of(other(side))] * problem.batch);
    traffic.to_l1[side] = flow_of(copied, bits);
    traffic.to_l0[side] = flow_of({loaded, mmads}, sparse ? operand.bits / 2 : bits);
    if (operand.position == Position::gm) traffic.gm_bytes += bytes_in(copied, bits);
  }

  if (problem.expands_weight()) {
    const Moved weights{Count(elements_read(problem, Side::b)) * Count(matrices_read(problem, Side::b))};
    traffic.gm_bytes += bytes_in(weights, stored_bits(problem, Side::b) + problem.input[Side::b].bits);
  }
  if (problem.c.position == Position::co1) return traffic;
  const int64_t parts = blocks_along(problem, tiling, Axis::k);
  const int64_t bits = parts > 1 && problem.deterministic ? 8 * kAccumulatorBytes : problem.c.bits;
  const Moved written{Count(rows_computed(problem) * problem.size[Axis::n]) * Count(parts * problem.batch),
                      c_blocks * parts};
  traffic.c = flow_of(written, bits);
  // The vector cores read the cube's C back, unless it came to them in UB, and write their own.
  const int64_t cube_trips = !problem.vector.on ? 1 : problem.chip->matmul.fixpipe_reaches_ub ? 0 : 2;
  if (problem.c.position == Position::gm) traffic.gm_bytes += bytes_in(written, bits * cube_trips);
  if (problem.vector.on) traffic.gm_bytes += bytes_in(written, bits_of(problem.vector.dtype));
  return traffic;
}

}  // namespace tilingcalc
