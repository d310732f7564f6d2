// Lower bounds on the cost of a tiling whose base block fits L0C and whose windows fit L1, for a chooser that knows
// only its grid, or its grid and base block. They add to those of cost.hpp what the buffers are too small to save.
#pragma once

#include "tilingcalc/matmul/model/cost.hpp"

namespace tilingcalc {

// The quickest and loosest, which takes every row to be as long and as well aligned as can be.
class SizeBound {
 public:
  explicit SizeBound(const Rates& rates);

  // For `items` blocks of this size, none larger than the problem, on `cores` cores.
  Cost least_cost(const PerAxis<int64_t>& size, int64_t items, int64_t cores) const;

 private:
  // An element's time for one core alone, and what each cube that works at once makes of it in L2.
  struct Element {
    Ticks alone = 0, shared = 0;

    Ticks among(int64_t cubes) const { return std::max(alone, cubes * shared); }
  };
  static Element element_of(const Stream& stream);

  const Rates& rates_;
  Element a_, b_, c_;
  Cost misses_ = 0;
  Ticks latencies_ = 0, scalar_ = 0;  // of one work item
};

class GridBound {
 public:
  GridBound(const Rates& rates, const GridCost& grid);

  Cost least_cost() const { return least_; }
  // Of a base block: the time that both operands' loads take, and given that, the whole cost.
  Cost least_feeds(int64_t base_m, int64_t base_n) const;
  Cost least_cost(int64_t base_m, int64_t base_n, Cost feeds) const;
  Cost least_cost(const BlockCost& block, const ComputeCost& compute, Cost feeds) const;

 private:
  Cost total(int64_t blocks, Cost feeds, Cost multiply) const;
  Cost least_reloads(int64_t blocks) const;

  const Rates& rates_;
  const GridCost& grid_;
  Cost loads_ = 0;  // of each operand once
  // What one more load of an operand takes into L1, and what any takes into L0.
  SidePair<Cost> pass_{}, reload_{}, to_l0_{};
  Cost write_ = 0;
  Cost first_copies_ = 0;  // waiting for the first windows, and issuing every copy
  Cost least_ = 0;
};

}  // namespace tilingcalc
