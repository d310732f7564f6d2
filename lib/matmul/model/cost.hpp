// The time of a tiling on its busiest core, as an integer, built in stages so that a search can stop early:
//
//   rates_of(problem)                       once
//   grid_cost     singleCoreM/N/K, usedCoreNum
//   block_cost    + baseM, baseN            the fixpipe
//   compute_cost  + baseK, dbL0A/B/C        MTE1, the cube, the scalar unit
//   feed_cost     + one operand's window, the order; once for A and once for B        MTE2
//   total_cost
//
// Loading and computing overlap, so the longer of the two paths counts. The load path is both feeds, then the work
// that the last copy leaves. The compute path is the loads that nothing hides, then the compute.
//
// A second buffer never costs more. A larger window may: it makes fewer copies, but the first takes longer to arrive,
// and a cut that is not a multiple of the stream's alignment is slow.
//
// Every size must be positive and fit int32. The tiling need not be legal.
#pragma once

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/model/reuse.hpp"

namespace tilingcalc {

struct GridCost {
  PerAxis<int64_t> size{};      // the busiest core's block, no larger than the problem
  PerAxis<int64_t> fractals{};  // that block in fractals
  int64_t rounds = 1;           // work items on the busiest cube
  int64_t cubes = 1;            // how many work at once, on average over the rounds
  SidePair<int64_t> waves{};    // how many times the chip's cores come to each operand anew
  bool splits_k = false;
  Cost reduction = 0;
  Cost fixed = 0;      // start-up, launching the cores, and the reduction
  Cost cube = 0;       // arithmetic alone
  Cost expansion = 0;  // of a weight-only layer's weights, by the vector cores of all cubes that are launched
  // For an operand that is not cut between cores: how many other cubes read it at the same time.
  SidePair<int64_t> other_readers{};
};

struct BlockCost {
  SidePair<int64_t> base{}, count{};  // base blocks along M and N in one work item
  Cost mte1 = 0;                      // without the latencies of the loads
  Cost fixpipe = 0, last_write = 0;
  Cost column_vectors = 0;  // MTE2's time for the bias and scales
  Cost scalar = 0;          // without issuing mmads and copies
  Cost vector = 0;          // dequantising all blocks, or expanding the weights
};

struct ComputeCost {
  int64_t base_k = 1, k_blocks = 1;
  Cost cube = 0, mte1 = 0;
  Cost scalar = 0;    // without issuing copies
  Cost multiply = 0;  // MTE1 and the cube together
  Cost busy = 0;      // MTE1, the cube and the fixpipe together
  Cost run_on = 0;    // how long the cube works on after an L1 buffer is free
};

struct Feed {
  Cost time = 0;
  Cost exposed = 0;  // the part that the cube waits for: the first window, or with one buffer nearly all
  Cost scalar = 0;
  int64_t copies = 1;
  // MTE2 runs in order, so an operand that streams through one buffer stalls the other's copies too.
  bool stalls = false;
  Cost exposed_by_stall = 0;  // what `exposed` grows by when the other operand stalls
  int64_t window_k = 0;       // the elements of K that one copy brings
  Cost contention = 0;        // what `time` would grow by, if all cores that share the operand copied it in step
};

GridCost grid_cost(const Rates& rates, const PerAxis<int64_t>& single, int64_t used_cores);
BlockCost block_cost(const Rates& rates, const GridCost& grid, int64_t base_m, int64_t base_n);
// `double_l0` is true when both dbL0A and dbL0B are 2.
ComputeCost compute_cost(const Rates& rates, const GridCost& grid, const BlockCost& block, int64_t base_k,
                         bool double_l0, bool double_l0c);
// Of the other operand's window only its step matters, and only when this operand is resident and not `outer`.
Feed feed_cost(const Rates& rates, const GridCost& grid, const BlockCost& block, const ComputeCost& compute, Side side,
               const Window& window, int64_t other_step, Side outer);

// Two paths that run side by side. They contend for L1, so a little of the shorter one shows.
constexpr Cost side_by_side(Cost one, Cost another) { return std::max(one, another) + (std::min(one, another) >> 6); }

// Cores that read the same addresses slow each other down. While the two operands' windows are about as deep, those
// copies are short, and the other operand's traffic fills the gaps. A much deeper window is one long copy that all
// cores make in step. The part of it that outlasts the other operand's two buffers pays for that.
inline Cost deep_window_wait(const Feed& feed, const Feed& other) {
  const int64_t beyond = feed.window_k - 2 * other.window_k;
  return beyond <= 0 || other.window_k == 0 ? 0 : feed.contention / feed.window_k * beyond;
}

inline Cost total_cost(const GridCost& grid, const BlockCost& block, const ComputeCost& compute, const Feed& a,
                       const Feed& b) {
  const Cost after_last_copy = compute.multiply / std::max(a.copies, b.copies) + block.last_write;
  const Cost loading = a.time + b.time + block.column_vectors + after_last_copy;
  const Cost exposed =
      a.exposed + b.exposed + (b.stalls ? a.exposed_by_stall : 0) + (a.stalls ? b.exposed_by_stall : 0);
  const Cost computing = exposed + std::max(compute.busy, compute.scalar + a.scalar + b.scalar);
  const Cost cube_side = side_by_side(loading, computing) + deep_window_wait(a, b) + deep_window_wait(b, a);
  if (block.vector == 0) return grid.fixed + cube_side;
  // The vector cores work one block behind the cube: the slower of the two counts, and one block of the other.
  const int64_t blocks = product(grid.rounds, block.count[Side::a] * block.count[Side::b]);
  return grid.fixed + std::max(cube_side, block.vector) + std::min(cube_side, block.vector) / blocks;
}

// These are lower bounds: no feed of the operand, and no way of writing C, takes less.
Cost least_feed(const Rates& rates, const GridCost& grid, Side side);
Cost least_write(const Rates& rates, const GridCost& grid);

struct Stages {
  GridCost grid;
  BlockCost block;
  ComputeCost compute;
  SidePair<Feed> feed{};

  Cost total() const { return total_cost(grid, block, compute, feed[Side::a], feed[Side::b]); }
};

Stages stages_of(const Rates& rates, const Tiling& tiling);
inline Cost cost_of(const Rates& rates, const Tiling& tiling) { return stages_of(rates, tiling).total(); }

}  // namespace tilingcalc
