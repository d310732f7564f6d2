#include "tilingcalc/matmul/choose/search/forecast.hpp"

#include <bit>

namespace tilingcalc {
namespace {

// Of a positive value, up to 6% high.
int64_t rough_root(int64_t value) {
  const int half = static_cast<int>(std::bit_width(static_cast<uint64_t>(value))) / 2;
  return ((int64_t{1} << half) + (value >> half)) / 2;
}

// The least that `whole` / n + n * `each` comes to, when the first `free` pieces cost nothing.
inline Cost least_exposed(Cost whole, Cost each, int64_t free) {
  const int64_t pieces = rough_root(whole / each + 1);
  return pieces <= free ? whole / free : std::min(whole / free, whole / pieces + (pieces - free) * each);
}

// The two paths of the model's total.
struct Paths {
  Cost loading = 0, computing = 0;
};

// What is known of them before the windows are.
struct Work {
  Cost loading = 0;    // but for the work that the last copy leaves
  int64_t copies = 1;  // of the operand with more, whose latency `loading` has paid
  Cost multiply = 0, busy = 0;
  Cost scalar = 0;  // but for copies
};

inline Paths overlapped(const Rates& rates, const GridChoice& grid, const Work& work) {
  const Stream &a = rates.input[Side::a].stream, &b = rates.input[Side::b].stream;
  const int64_t streams = (a.moves ? 1 : 0) + (b.moves ? 1 : 0), first_copies = product(streams, grid.cost.rounds);
  if (streams == 0) return {work.loading, std::max(work.busy, work.scalar)};
  const Cost latency = rates.scale(1, 1, a.latency) | 1, issue = rates.scale(1, 1, rates.scalar_copy) | 1;
  const Cost loading = work.loading + least_exposed(work.multiply, latency, work.copies);

  // Copies shared between the operands at best expose (sqrt(a) + sqrt(b))^2 over their number.
  const Cost load_a = grid.pass[Side::a] + grid.misses[Side::a], load_b = grid.pass[Side::b] + grid.misses[Side::b];
  const Cost scalar = work.scalar + times(issue, first_copies), longer = std::max(work.busy, scalar);
  const int64_t free = sum(first_copies, (longer - scalar + issue - 1) / issue);
  const Cost exposed = least_exposed(load_a + load_b + 2 * std::min(load_a, load_b), issue, free);
  return {loading, streams * latency + exposed + longer};
}

// Each operand is loaded once for each strip of the other, and a strip is as wide as L0C, or else L1, allows.
Cost least_feeds(const GridChoice& grid, int64_t blocks) {
  const Cost a = grid.pass[Side::a] + (grid.bytes[Side::a] != 0 ? grid.latency : 0);
  const Cost b = grid.pass[Side::b] + (grid.bytes[Side::b] != 0 ? grid.latency : 0);
  if (blocks == 1) return a + b;
  // Twice the root of a * b * blocks, less what the three roots may be too high.
  const Cost streamed = times(rough_root(a + 1) * rough_root(b + 1) / 64 * 7, rough_root(blocks << 8));
  return std::max(a + b,
                  std::min({streamed, a + times(b, std::min(blocks, grid.bytes[Side::a] / grid.window[Side::a] + 1)),
                            b + times(a, std::min(blocks, grid.bytes[Side::b] / grid.window[Side::b] + 1))}));
}

// Norm keeps as much of a strip as there is room for. In 1024ths.
int64_t uncached_share(const BaseSide& side, int64_t room) {
  return side.strip_bytes <= room ? 0 : 1024 - 1024 * room / side.strip_bytes;
}

// When `first` has the first claim on L1.
Cost cached_feeds(const GridChoice& grid, Side side, const BaseSide& first, const BaseSide& second, int64_t l1) {
  const int64_t share = uncached_share(first, l1);
  const int64_t other_share = uncached_share(second, std::max<int64_t>(0, l1 - first.strip_bytes));
  const auto again = [](Cost each, int64_t uncached, int64_t passes) {
    return times(each / 1024 * uncached, passes - 1);
  };
  return first.streamed + again(first.streamed, share, second.count) + second.streamed +
         again(second.streamed, other_share, first.count) +
         std::min(again(grid.sweep[side], share, second.count),
                  again(grid.sweep[other(side)], other_share, first.count));
}

// One way of keeping the operands in L1.
struct Keeping {
  Cost time = 0;     // of both operands' loads, first misses aside
  Cost exposed = 0;  // the least of it that the cube waits for
  // With both resident, the operand whose windows can be cut finest, and how often it is loaded.
  const BaseSide* finest = nullptr;
  int64_t passes = 1;
};

template <typename Take>
inline void for_each_keeping(const Space& space, const GridChoice& grid, const BaseSide& a, const BaseSide& b,
                             const Take& take) {
  const int64_t l1 = space.problem.capacity[Buffer::l1], rounds = grid.cost.rounds;
  if (space.rates.norm) {
    return take({std::min(cached_feeds(grid, Side::a, a, b, l1), cached_feeds(grid, Side::b, b, a, l1))});
  }
  const Cost streamed_a = times(a.streamed, b.count), streamed_b = times(b.streamed, a.count);
  const bool misses = (grid.sweep[Side::a] | grid.sweep[Side::b]) != 0;
  const Cost sweeps_a = misses ? times(grid.sweep[Side::a], b.count - 1) : 0;
  const Cost sweeps_b = misses ? times(grid.sweep[Side::b], a.count - 1) : 0;
  take({streamed_a + streamed_b + std::min(sweeps_a, sweeps_b)});

  // With no room for a second strip, the cube waits for every one.
  const auto exposed = [&](const BaseSide& side, int64_t room) {
    return 2 * side.strip_bytes <= room ? side.resident / product(side.count, rounds) : side.resident;
  };
  const auto keep = [&](Side side, const BaseSide& outer, const BaseSide& inner, Cost streamed, Cost sweeps) {
    const int64_t left = l1 - outer.strip_bytes;
    if (left < inner.unit_bytes) return;
    const Cost waits = exposed(outer, l1 - inner.unit_bytes);
    // The less room the streamed one is left, the more copies it takes.
    const int64_t copies = grid.bytes[other(side)] / std::max<int64_t>(1, left) * 2;
    if (2 * left < l1) streamed = std::max(streamed, times(inner.resident + times(grid.latency, copies), outer.count));
    take({outer.resident + streamed + sweeps, waits});
    // One that L1 holds whole may as well be the inner one.
    if (sweeps != 0 && outer.most_step >= outer.count) take({outer.resident + streamed, outer.resident / rounds});
    if (inner.most_step == 0 || left < inner.strip_bytes || outer.count == 1) return;
    // The inner one is loaded anew for each window of the outer one, unless it is all in one window.
    const Cost once = outer.resident + inner.resident;
    if (inner.most_step >= inner.count && grid.bytes[other(side)] <= left) {
      return take({once, waits + inner.resident / rounds, &outer});
    }
    // An operand in TSCM has no strips, so the other's may fill all of L1.
    const int64_t step = outer.strip_bytes == 0
                             ? outer.most_step
                             : std::min(outer.most_step, (l1 - inner.strip_bytes) / outer.strip_bytes);
    const int64_t again = (outer.count - 1) / step;
    take({once + times(inner.resident + grid.sweep[other(side)], again), waits + exposed(inner, left), &inner,
          again + 1});
  };
  if (a.most_step != 0) keep(Side::a, a, b, streamed_b, sweeps_b);
  if (b.most_step != 0) keep(Side::b, b, a, streamed_a, sweeps_a);
}

// What the load path must still do after the last copy, and the price of more copies to shorten that.
Cost last_work(const GridChoice& grid, const Keeping& keeping, Cost multiply) {
  const BaseSide& side = *keeping.finest;
  const int64_t free = product(grid.cost.rounds, keeping.passes), most = product(free, side.count);
  const Cost each = std::max<Cost>(1, (side.streamed - side.resident) / product(grid.cost.rounds, side.count));
  return std::max(multiply / most, least_exposed(multiply, each, free));
}

}  // namespace

[[gnu::flatten]] Cost forecast_grid(const Space& space, const GridChoice& grid, Cost write) {
  const Rates& rates = space.rates;
  const GridCost& cost = grid.cost;
  const int64_t l0c_fractals = space.problem.capacity[Buffer::l0c] / (kFractal * kFractal * kAccumulatorBytes);
  const int64_t blocks = (cost.fractals[Axis::m] * cost.fractals[Axis::n] - 1) / std::max<int64_t>(1, l0c_fractals) + 1;
  const Cost fixpipe = write + (rates.c.moves ? rates.scale(cost.rounds, blocks, rates.c.latency) : 0);

  // More base blocks let the writes overlap the multiplying, until the scalar unit cannot keep up.
  const Cost per_block = rates.scale(cost.rounds, 1, rates.scalar_block + rates.scalar_mmad) | 1;
  const Cost scalar = rates.scale(cost.rounds, 1, rates.scalar_block) + times(per_block, blocks);
  const Cost multiply = std::max(cost.cube, grid.l0_pass[Side::a] + grid.l0_pass[Side::b]);
  const Cost slack = std::max<Cost>(0, multiply + fixpipe - scalar);
  const int64_t most_blocks = product(blocks + (slack + per_block - 1) / per_block, cost.rounds);
  const Cost loads = least_feeds(grid, blocks) + grid.misses[Side::a] + grid.misses[Side::b];
  const Paths paths =
      overlapped(rates, grid,
                 {.loading = loads + rates.scale(cost.rounds, blocks, rates.column_vectors) + fixpipe / most_blocks,
                  .copies = product(blocks, cost.rounds),
                  .multiply = multiply,
                  .busy = std::max(multiply, fixpipe) + std::min(multiply, fixpipe) / most_blocks,
                  .scalar = scalar});
  return cost.fixed + side_by_side(paths.loading, paths.computing);
}

[[gnu::flatten]] Cost forecast_feeds(const Space& space, const GridChoice& grid, const BaseSide& a, const BaseSide& b) {
  Cost least = kSaturated;
  for_each_keeping(space, grid, a, b, [&](const Keeping& keeping) { least = std::min(least, keeping.time); });
  return least + grid.misses[Side::a] + grid.misses[Side::b];
}

BlockCost assemble_block(const Rates& rates, const GridChoice& grid, const BaseSide& a, const BaseSide& b, Cost write) {
  const int64_t rounds = grid.cost.rounds, blocks = a.count * b.count;
  const Cost fixpipe = write + (rates.c.moves ? rates.scale(rounds, blocks, rates.c.latency) : 0);
  return {.base = {{a.base, b.base}},
          .count = {{a.count, b.count}},
          .mte1 = times(grid.l0_pass[Side::a], b.count) + times(grid.l0_pass[Side::b], a.count),
          .fixpipe = fixpipe,
          .last_write = fixpipe / product(rounds, blocks),
          .column_vectors = rates.column_vectors == 0 ? 0 : rates.scale(rounds, blocks, rates.column_vectors),
          .scalar = rates.scale(rounds, blocks + 1, rates.scalar_block)};
}

ComputeCost forecast_compute(const Rates& rates, const GridChoice& grid, const BlockChoice& block,
                             const BlockCost& cost) {
  const DepthRange& k = block.k;
  const bool can_pair = k.paired >= k.least;
  // One L0 buffer of twice the depth can only win on a short K, or by saving the scalar unit's work or Norm's copies.
  if (can_pair && !rates.norm && 2 * k.most * k.unit < grid.single[Axis::k]) {
    const ComputeCost compute = compute_cost(rates, grid.cost, cost, k.paired * k.unit, true, block.double_l0c);
    if (compute.scalar <= compute.busy) return compute;
  }
  ComputeCost compute = compute_cost(rates, grid.cost, cost, k.most * k.unit, can_pair, block.double_l0c);
  if (k.most > k.least && is_one_mmad(grid, cost, compute.k_blocks)) {
    const Cost overlap = std::min(compute.cube, compute.mte1) / 2;
    compute.multiply -= overlap;
    compute.busy -= overlap;
  }
  return compute;
}

[[gnu::flatten]] Cost forecast_total(const Space& space, const GridChoice& grid, const BlockChoice& block,
                                     const BlockCost& cost, const ComputeCost& compute) {
  const int64_t blocks = cost.count[Side::a] * cost.count[Side::b];
  const int64_t fills = sum(grid.bytes[Side::a], grid.bytes[Side::b]) / space.problem.capacity[Buffer::l1];
  const int64_t copies = space.rates.norm ? product(blocks, compute.k_blocks) : sum(blocks, fills, fills);
  const Cost after_loads = cost.column_vectors + cost.last_write + grid.misses[Side::a] + grid.misses[Side::b];
  const Paths shown = overlapped(space.rates, grid,
                                 {.loading = after_loads,
                                  .copies = product(grid.cost.rounds, copies),
                                  .multiply = compute.multiply,
                                  .busy = compute.busy,
                                  .scalar = compute.scalar});
  Cost least = kSaturated;
  for_each_keeping(space, grid, block.side[Side::a], block.side[Side::b], [&](const Keeping& keeping) {
    const Cost computing = std::max(shown.computing, keeping.exposed + compute.busy);
    if (side_by_side(shown.loading + keeping.time, computing) >= least) return;
    const Cost after =
        keeping.finest == nullptr ? shown.loading : after_loads + last_work(grid, keeping, compute.multiply);
    least = std::min(least, side_by_side(keeping.time + after, computing));
  });
  return grid.cost.fixed + least;
}

}  // namespace tilingcalc
