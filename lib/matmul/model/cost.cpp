#include "tilingcalc/matmul/model/cost.hpp"

#include <bit>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"

namespace tilingcalc {
namespace {

// ceil_div for positive sizes, in fewer instructions.
constexpr int64_t pieces(int64_t size, int64_t piece) { return (size - 1) / piece + 1; }

// A core's stretch of one stored row, moved in `count` pieces of `piece` elements.
struct Row {
  int64_t length = 0;
  int64_t count = 1, piece = 0;
  bool shared = false;  // other cores have the rest of the row, so this stretch may start at a multiple of `length`
};

// How much of the worst misalignment's cost a row pays, in 64ths, when it starts at multiples of 1, 2, 4, ... 512
// bytes. These follow catlass's measured rates: 0.3 of the full one at 2 bytes, 0.4 at 32, 0.5 at 128 and 0.8 at 256.
constexpr std::array<int64_t, 10> kMisalignedShare{64, 64, 57, 51, 46, 41, 34, 27, 7, 0};

// The largest power of two, up to a line, that divides the pitch and every cut. In bytes.
inline int64_t start_alignment(const Stream& stream, int64_t cuts) {
  const int64_t strides = stream.pitch_bits | cuts * stream.bits | 8 * kLineBytes;
  return ((strides & -strides) + 7) >> 3;
}

inline int64_t misaligned_share(const Stream& stream, int64_t alignment) {
  return alignment < stream.alignment ? kMisalignedShare[std::countr_zero(static_cast<uint64_t>(alignment))] : 0;
}

inline int64_t row_bytes(const Stream& stream, int64_t elements) { return (elements * stream.bits + 7) >> 3; }
constexpr int64_t in_whole_lines(int64_t bytes) { return (bytes + kLineBytes - 1) & -kLineBytes; }

// No row moves faster than the core's share of L2.
inline Ticks within_l2(const Stream& stream, int64_t bytes, int64_t cubes, Ticks alone) {
  return std::max(alone, product(bytes, cubes * stream.l2_byte));
}

// NZ is long runs of bytes, and pays for those alone. Each piece of an ND row also pays for the lines that it would
// fill, and misalignment slows both alike.
inline Ticks read_ticks(const Stream& stream, const Row& row, int64_t cubes) {
  const int64_t bytes = row_bytes(stream, row.length);
  if (stream.pitch_bits == 0) return within_l2(stream, bytes, cubes, product(bytes, stream.byte));
  const int64_t piece = row.count > 1 ? row.piece : 0, piece_bytes = row_bytes(stream, piece);
  const int64_t touched = (row.count - 1) * in_whole_lines(piece_bytes) +
                          in_whole_lines(row_bytes(stream, row.length - (row.count - 1) * piece));
  const Ticks aligned = sum(product(touched, stream.piece_line_byte), product(bytes, stream.byte));
  if (stream.pitch_bits <= kShortRowBits && row.count == 1 && !row.shared) {
    return within_l2(stream, bytes, cubes, std::min(aligned, std::max(bytes, stream.pitch_bits >> 3) * stream.byte));
  }

  // A cut at a power of two makes no piece straddle a boundary.
  const auto straddling = [](int64_t cut) { return (cut & (cut - 1)) == 0 ? 0 : cut; };
  const int64_t cuts = straddling(piece) | (row.shared ? straddling(row.length) : 0);
  const int64_t share = misaligned_share(stream, start_alignment(stream, cuts));
  return within_l2(stream, bytes, cubes, sum(aligned, product(aligned >> 12, share * stream.worst_slowdown)));
}

// Over all its starts, a piece touches on average its own bytes and a line less their alignment. Misalignment slows
// the bytes alone.
inline Ticks write_ticks(const Stream& stream, const Row& row, int64_t cubes) {
  const int64_t bytes = row_bytes(stream, row.length);
  if (stream.pitch_bits == 0) return within_l2(stream, bytes, cubes, product(bytes, stream.line_byte + stream.byte));
  const int64_t alignment = start_alignment(stream, (row.count > 1 ? row.piece : 0) | (row.shared ? row.length : 0));
  const int64_t touched = bytes + row.count * (kLineBytes - alignment);
  const Ticks byte = stream.byte + ((stream.misaligned_byte - stream.byte) * misaligned_share(stream, alignment) >> 6);
  return within_l2(stream, bytes, cubes, sum(product(touched, stream.line_byte), product(bytes, byte)));
}

Row row_along(const Rates& rates, const GridCost& grid, Axis axis, int64_t count, int64_t piece) {
  return {grid.size[axis], count, piece, grid.size[axis] < rates.size[axis]};
}

// An operand's loads within one work item, in the terms that MDL and Norm share.
struct Loads {
  int64_t passes = 1;
  int64_t own_count = 1, own_piece = 1, k_count = 1, k_piece = 1;
  bool overlapped = false;
  // Norm: of every `span` base blocks, `streamed` are loaded `streamed_passes` times more.
  int64_t streamed_passes = 0, streamed = 0, span = 1;
};

Loads loads_of(const Rates& rates, const BlockCost& block, const ComputeCost& compute, Side side, const Window& window,
               int64_t other_step, Side outer) {
  const int64_t count = block.count[side], other_count = block.count[other(side)];
  const Loops loops{side == outer, pieces(count, window.step), compute.k_blocks, other_count,
                    pieces(other_count, other_step)};
  if (!rates.norm) {
    return {mdl_passes(loops, window),      loops.windows,
            window.step * block.base[side], pieces(compute.k_blocks, window.step_k),
            window.step_k * compute.base_k, window.depth / 2 >= window.step * window.step_k};
  }
  const NormCache cache = norm_cache(loops, window);
  const int64_t span = std::min(cache.span, count) * compute.k_blocks;
  return {cache.cached_passes,
          count,
          block.base[side],
          compute.k_blocks,
          compute.base_k,
          window.depth > 1,
          other_count - cache.cached_passes,
          std::max<int64_t>(0, span - cache.cached),
          span};
}

// value * part / whole, for a part no larger than the whole.
int64_t share_of(int64_t value, int64_t part, int64_t whole) {
  return static_cast<int64_t>(static_cast<__uint128_t>(value) * part / whole);
}

// The groups' blocks differ in height. The busiest core is taken to have one of the tallest, and otherwise average
// ones.
[[gnu::noinline]] void average_over_groups(const Rates& rates, const RowBlocks& groups, int64_t cores, GridCost& grid) {
  const auto on_busiest_core = [&](int64_t all, int64_t most) {
    const int64_t average = pieces(all, groups.count);
    return average + std::max<int64_t>(0, most - average) / grid.rounds;
  };
  const int64_t padded_rows = on_busiest_core(groups.fractals * kFractal, round_up(groups.tallest, kFractal));
  grid.size[Axis::m] = on_busiest_core(groups.rows, groups.tallest);
  grid.fractals[Axis::m] = (padded_rows + kFractal / 2) / kFractal;
  grid.waves[Side::b] = pieces(pieces(groups.count, groups.groups), cores);
  grid.cube = rates.scale(grid.rounds, padded_rows * grid.fractals[Axis::n],
                          grid.fractals[Axis::k] * rates.cube_fractal / kFractal);
}

}  // namespace

GridCost grid_cost(const Rates& rates, const PerAxis<int64_t>& single, int64_t used_cores) {
  const int64_t m = std::min(single[Axis::m], rates.size[Axis::m]), n = std::min(single[Axis::n], rates.size[Axis::n]),
                k = std::min(single[Axis::k], rates.size[Axis::k]);
  const bool is_grouped = !rates.group_rows.empty();
  const RowBlocks groups = is_grouped ? row_blocks(rates.group_rows, round_up(m, kFractal)) : RowBlocks{};
  const int64_t m_blocks = is_grouped ? groups.count : pieces(rates.size[Axis::m], m);
  const int64_t n_blocks = pieces(rates.size[Axis::n], n), k_parts = pieces(rates.size[Axis::k], k);
  const int64_t items = product(m_blocks * n_blocks, k_parts * rates.batch);
  const int64_t cores = std::min({used_cores, rates.chip_cores, items});
  // Neighbouring cores share a cube, and the first ones get the items that are left over.
  const int64_t sharing = std::min(cores, rates.cores_per_cube);
  const int64_t rounds = items / cores * sharing + std::min(items % cores, sharing);
  GridCost grid{.size = {{m, n, k}},
                .fractals = {{pieces(m, kFractal), pieces(n, kFractal), pieces(k, rates.k_unit)}},
                .rounds = rounds,
                .cubes = pieces(items, rounds),
                .waves = {{pieces(n_blocks, cores), pieces(m_blocks, cores)}},
                .splits_k = k_parts > 1};
  if (rates.expansion != 0) {
    // Each round has a slab of its own, which the vector cores must hand over.
    grid.expansion = std::max(rates.expansion / std::min(used_cores, rates.chip_cores), rates.stored_weights) +
                     rates.scale(rounds, 1, rates.vector_block);
  }
  if (m_blocks == 1) grid.other_readers[Side::a] = std::min(grid.cubes, n_blocks) - 1;
  if (n_blocks == 1 && !is_grouped) grid.other_readers[Side::b] = std::min(grid.cubes, m_blocks) - 1;
  if (grid.splits_k) {
    grid.reduction = rates.reduction + std::min(product(rates.reduction_per_part, k_parts), kLongestTerm);
  }
  grid.fixed = rates.startup + rates.core_launch * std::min(used_cores, rates.chip_cores) + grid.reduction;
  grid.cube = rates.scale(grid.rounds, grid.fractals[Axis::m] * grid.fractals[Axis::n],
                          grid.fractals[Axis::k] * rates.cube_fractal);
  if (is_grouped) average_over_groups(rates, groups, cores, grid);
  return grid;
}

BlockCost block_cost(const Rates& rates, const GridCost& grid, int64_t base_m, int64_t base_n) {
  BlockCost block{.base = {{base_m, base_n}},
                  .count = {{pieces(grid.size[Axis::m], base_m), pieces(grid.size[Axis::n], base_n)}}};
  const int64_t blocks = block.count[Side::a] * block.count[Side::b];
  for (const Side side : kSides) {
    block.mte1 += rates.scale(grid.rounds, grid.fractals[axis_of(side)] * block.count[other(side)],
                              product(grid.fractals[Axis::k], rates.input[side].l0_fractal));
  }
  block.column_vectors = rates.scale(grid.rounds, blocks, rates.column_vectors);
  block.scalar = rates.scale(grid.rounds, blocks + 1, rates.scalar_block);
  block.vector = grid.expansion;
  if (rates.vector_element != 0) {
    block.vector = rates.scale(grid.rounds, blocks, rates.vector_block) +
                   rates.scale(grid.rounds, grid.size[Axis::m] * grid.size[Axis::n], rates.vector_element);
  }

  const Stream& c = grid.splits_k ? rates.partial_c : rates.c;
  if (!c.moves) return block;
  const Side along = rates.c_rows_along_n ? Side::b : Side::a;
  const Row row = row_along(rates, grid, axis_of(along), block.count[along], block.base[along]);
  block.fixpipe = rates.scale(grid.rounds, grid.size[axis_of(other(along))], write_ticks(c, row, grid.cubes)) +
                  rates.scale(grid.rounds, blocks, c.latency) + c.first_miss;
  block.last_write = block.fixpipe / product(grid.rounds, blocks);
  return block;
}

ComputeCost compute_cost(const Rates& rates, const GridCost& grid, const BlockCost& block, int64_t base_k,
                         bool double_l0, bool double_l0c) {
  const int64_t blocks = block.count[Side::a] * block.count[Side::b], k_blocks = pieces(grid.size[Axis::k], base_k);
  const int64_t all_blocks = product(grid.rounds, blocks), mmads = product(all_blocks, k_blocks);
  ComputeCost compute{.base_k = base_k,
                      .k_blocks = k_blocks,
                      .cube = grid.cube + rates.scale(grid.rounds, blocks, k_blocks * rates.mmad),
                      .mte1 = block.mte1 + rates.scale(grid.rounds, blocks, k_blocks * 2 * rates.l0_latency),
                      .scalar = block.scalar + rates.scale(grid.rounds, blocks, k_blocks * rates.scalar_mmad)};
  const Cost longer = std::max(compute.cube, compute.mte1), shorter = std::min(compute.cube, compute.mte1);
  compute.multiply = longer + (double_l0 ? shorter / mmads : shorter);
  compute.run_on = (longer - compute.mte1) / mmads;

  const bool writes_overlap = (double_l0c && !rates.one_l0c_buffer) || rates.two_c_blocks;
  const Cost stalls = writes_overlap ? 0 : (block.fixpipe - block.last_write) / 100 * rates.write_stall_percent;
  compute.busy = std::max(compute.multiply + stalls + block.last_write, block.fixpipe + compute.multiply / all_blocks);
  return compute;
}

[[gnu::flatten]] Feed feed_cost(const Rates& rates, const GridCost& grid, const BlockCost& block,
                                const ComputeCost& compute, Side side, const Window& window, int64_t other_step,
                                Side outer) {
  const InputRates& input = rates.input[side];
  const Stream& stream = input.stream;
  if (!stream.moves) return {};
  const Loads loads = loads_of(rates, block, compute, side, window, other_step, outer);
  const int64_t k = grid.size[Axis::k], rows = input.k_inner ? grid.size[axis_of(side)] : k;
  const Ticks row = read_ticks(stream,
                               input.k_inner ? row_along(rates, grid, Axis::k, loads.k_count, loads.k_piece)
                                             : row_along(rates, grid, axis_of(side), loads.own_count, loads.own_piece),
                               grid.cubes);
  // Norm ignores the MX factors.
  const int64_t k_copies =
      loads.k_count + (rates.mx ? pieces(loads.k_count, rates.norm ? 1 : window.per_scale_copy) : 0);
  const auto after = [&](int64_t passes) {
    const int64_t strips = loads.own_count * passes;
    // The outer operand is read again at once, from L2. The other comes round only after a sweep of everything.
    const int64_t sweeps = grid.waves[side] * (side == outer ? 1 : passes);
    return Feed{.time = rates.scale(grid.rounds, rows * passes, row) +
                        rates.scale(grid.rounds, strips, k_copies * stream.latency) + stream.first_miss +
                        std::min(product(stream.later_miss, sweeps - 1), kLongestTerm),
                .scalar = rates.scale(grid.rounds, strips, k_copies * rates.scalar_copy),
                .copies = product(grid.rounds, strips, loads.k_count)};
  };
  Feed feed = after(loads.passes);
  // The cube waits for the first window, and behind a single slot for scales, for the first of every strip.
  const int64_t prefetched = rates.one_scale_slot ? 1 : product(grid.rounds, loads.own_count * loads.passes);
  const Cost first = feed.time / product(prefetched, k) * std::min(loads.k_piece, k);
  if (loads.streamed != 0) {
    const Feed uncached = after(loads.passes + loads.streamed_passes);
    feed.time += share_of(uncached.time - feed.time, loads.streamed, loads.span);
    feed.scalar += share_of(uncached.scalar - feed.scalar, loads.streamed, loads.span);
    feed.copies += share_of(uncached.copies - feed.copies, loads.streamed, loads.span);
  }
  // With one buffer a copy overlaps only the last mmad before it, and the other operand's copy may have half of that.
  const Cost serial = std::max(first, feed.time - product(compute.run_on / 2, feed.copies - 1));
  const bool streams = rates.norm ? window.depth < compute.k_blocks : loads.k_count > 1;
  feed.exposed = loads.overlapped ? first : serial;
  feed.stalls = streams && !loads.overlapped;
  feed.exposed_by_stall = streams ? serial - feed.exposed : 0;
  feed.window_k = std::min(loads.k_piece, k);
  if (streams && grid.other_readers[side] != 0) {
    const Ticks element = grid.other_readers[side] * rates.shared_byte * stream.bits >> 3;
    feed.contention = rates.scale(grid.rounds, product(grid.size[axis_of(side)], k, loads.passes), element);
  }
  return feed;
}

Cost least_feed(const Rates& rates, const GridCost& grid, Side side) {
  const InputRates& input = rates.input[side];
  const Stream& stream = input.stream;
  if (!stream.moves) return 0;
  const Axis inner = input.k_inner ? Axis::k : axis_of(side), across = input.k_inner ? axis_of(side) : Axis::k;
  const Ticks row = read_ticks(stream, row_along(rates, grid, inner, 1, 0), grid.cubes);
  return rates.scale(grid.rounds, grid.size[across], row) + rates.scale(grid.rounds, 1, stream.latency) +
         stream.first_miss + std::min(product(stream.later_miss, grid.waves[side] - 1), kLongestTerm);
}

[[gnu::flatten]] Cost least_write(const Rates& rates, const GridCost& grid) {
  const Stream& c = grid.splits_k ? rates.partial_c : rates.c;
  if (!c.moves) return 0;
  const Axis along = rates.c_rows_along_n ? Axis::n : Axis::m, across = rates.c_rows_along_n ? Axis::m : Axis::n;
  const Row row = row_along(rates, grid, along, 1, 0);
  return rates.scale(grid.rounds, grid.size[across], write_ticks(c, row, grid.cubes)) + c.first_miss;
}

Stages stages_of(const Rates& rates, const Tiling& tiling) {
  const int64_t rows = rates.group_rows.empty() ? tiling.singleCoreM : std::min(tiling.singleCoreM, tiling.baseM);
  Stages stages{.grid = grid_cost(rates, {{rows, tiling.singleCoreN, tiling.singleCoreK}}, tiling.usedCoreNum)};
  stages.block = block_cost(rates, stages.grid, tiling.baseM, tiling.baseN);
  stages.compute = compute_cost(rates, stages.grid, stages.block, tiling.baseK, tiling.dbL0A > 1 && tiling.dbL0B > 1,
                                tiling.dbL0C > 1);
  for (const Side side : kSides) {
    const MxFactors factors = rates.mx ? mx_factors(tiling, side) : MxFactors{};
    const Window window{tiling.step(side), tiling.step_k(side), tiling.depth(side),
                        std::max<int64_t>(1, factors.k * factors.own)};
    stages.feed[side] = feed_cost(rates, stages.grid, stages.block, stages.compute, side, window,
                                  tiling.step(other(side)), outer_side(tiling.iterateOrder));
  }
  return stages;
}

}  // namespace tilingcalc
