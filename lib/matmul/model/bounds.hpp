// Lower bounds on the cost of a tiling whose base block fits L0C and whose windows fit L1, for a chooser that knows
// only part of it. Only these may rule out a candidate, and a property test holds each to the model.
#pragma once

#include "tilingcalc/matmul/model/cost.hpp"

namespace tilingcalc {

// The quickest and loosest bound, which takes every row to be as long and as well aligned as can be.
class SizeBound {
 public:
  explicit SizeBound(const Rates& rates);

  // For `items` blocks of this size, none larger than the problem, on `cores` cores.
  Cost least_cost(const PerAxis<int64_t>& size, int64_t items, int64_t cores) const;

 private:
  // The time to move one element: for a core alone, and in L2 for each cube that works at once.
  struct Element {
    Ticks alone = 0, shared = 0;

    Ticks among(int64_t cubes) const { return std::max(alone, cubes * shared); }
  };
  static Element element_of(const Stream& stream);

  const Rates& rates_;
  Element a_, b_, c_;
  Cost misses_ = 0;
  // These are for one work item.
  Ticks latencies_ = 0, scalar_ = 0;
};

// Bounds for the tilings on one grid. Each knows more than the one before, and so is tighter.
class GridBound {
 public:
  GridBound(const Rates& rates, const GridCost& grid);

  Cost least_cost() const { return least_; }
  // The time that both operands' loads take with this base block. The next two take it as `feeds`.
  Cost least_feeds(int64_t base_m, int64_t base_n) const;
  Cost least_cost(int64_t base_m, int64_t base_n, Cost feeds) const;
  Cost least_cost(const BlockCost& block, const ComputeCost& compute, Cost feeds) const;

 private:
  Cost total(int64_t blocks, Cost feeds, Cost multiply) const;
  Cost least_reloads(int64_t blocks) const;
  Cost least_tail(Cost multiply) const;

  const Rates& rates_;
  const GridCost& grid_;
  // The time to load each operand once, and to write C.
  Cost loads_ = 0, write_ = 0;
  // The time of an operand's bytes alone: into L1, into L1 when they are sure to be loaded again, and into L0.
  SidePair<Cost> pass_{}, reload_{}, to_l0_{};
  // The time to wait for the first windows, and to issue every copy.
  Cost first_copies_ = 0;
  Cost tail_ = 0, least_ = 0;
};

}  // namespace tilingcalc
