// The chooser's four lists, from its outermost loop inwards. Each candidate sets its own fields of a tiling.
#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "tilingcalc/matmul/choose/prices.hpp"
#include "tilingcalc/matmul/choose/space.hpp"
#include "tilingcalc/matmul/model/reuse.hpp"

namespace tilingcalc {

// Both ends belong to the range.
struct SizeRange {
  int64_t least = 1, most = 0;

  bool empty() const { return least > most; }
  bool holds(int64_t size) const { return size >= least && size <= most; }
};

// The base sizes that the user's limits, the schedule and the form leave for a core's `single`. None is larger than
// it takes to cover that, unless a limit says so.
SizeRange base_range(const Space& space, Axis axis, int64_t single);

// A way to cut the problem between cores.
struct Grid {
  // No tiling on this grid has a lower score.
  Cost least_score = 0;
  PerAxis<int32_t> single{};
  int32_t cores = 1;
  Price price = 0;

  void apply(Tiling& tiling) const {
    tiling.usedCoreNum = cores;
    for (const Axis axis : kAxes) tiling[kSingleFields[axis]] = single[axis];
  }
  bool operator>(const Grid& another) const { return least_score > another.least_score; }
};

// The grid with the lowest least_score is on top. Few are ever taken, so the others are never sorted.
using GridQueue = std::priority_queue<Grid, std::vector<Grid>, std::greater<>>;
GridQueue grids_of(const Space& space);

struct BaseBlock {
  int32_t m = 0, n = 0;
  // This is never below the grid's price.
  Price price = 0;

  void apply(Tiling& tiling) const {
    tiling.baseM = m;
    tiling.baseN = n;
  }
};

// The recommended blocks come first. Others may be left out if their price is above `most_price`.
std::vector<BaseBlock> base_blocks(const Space& space, const Grid& grid, Price most_price);

// A way to hold a base block in L0.
struct L0Plan {
  int32_t base_k = 0;
  int32_t input_buffers = 1, c_buffers = 1;

  void apply(Tiling& tiling) const {
    tiling.baseK = base_k;
    tiling.dbL0A = tiling.dbL0B = input_buffers;
    tiling.dbL0C = c_buffers;
  }
};

// For a tiling that has its grid and base block. The largest baseK comes first.
std::vector<L0Plan> l0_plans(const Space& space, const Tiling& tiling);

// A way to feed a base block through L1. The windows of the `outer` operand make the kernel's outermost loop.
struct L1Plan {
  Side outer = Side::b;
  SidePair<Window> windows{};
  Price price = 0;

  void apply(const Problem& problem, Tiling& tiling) const;
};

// For a tiling that lacks only its order and windows. Each core computes `rounds` blocks, one after another.
std::vector<L1Plan> l1_plans(const Space& space, const Tiling& tiling, int64_t rounds);

// What the bias and the column scales of the tiling's base block leave of L1.
int64_t l1_room_for_inputs(const Problem& problem, Tiling tiling);

// Whether a chip that converts its inputs in UB has room to do so for a window of so many base blocks of an operand.
bool has_room_in_ub(const Space& space, const Tiling& tiling, int64_t base_k, Side side, int64_t blocks);
// A chip with a fixpipe needs no such room, and is spared the call.
inline bool fits_ub(const Space& space, const Tiling& tiling, int64_t base_k, Side side, int64_t blocks) {
  return space.problem.chip->has_fixpipe || has_room_in_ub(space, tiling, base_k, side, blocks);
}

}  // namespace tilingcalc
