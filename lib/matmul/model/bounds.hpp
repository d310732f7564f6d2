// Lower bounds on the cost of a tiling whose base block fits L0C and whose windows fit L1, for a chooser that knows
// only its grid, or its grid and base block. They add to those of cost.hpp what the buffers are too small to save.
#pragma once

#include "tilingcalc/matmul/model/cost.hpp"

namespace tilingcalc {

// The quickest and loosest, for `items` blocks of this size, none larger than the problem, on `cores` cores. For one
// item on one core it never falls as a size grows.
Cost least_cost(const Rates& rates, const PerAxis<int64_t>& size, int64_t items, int64_t cores);

class GridBound {
 public:
  GridBound(const Rates& rates, const GridCost& grid);

  Cost least_cost() const { return least_; }
  // Of a base block: the time that both operands' loads take, and given that, the whole cost.
  Cost least_feeds(int64_t base_m, int64_t base_n) const;
  Cost least_cost(int64_t base_m, int64_t base_n, Cost feeds) const;

 private:
  Cost total(int64_t blocks, Cost feeds, Cost mte1) const;
  Cost least_reloads(int64_t blocks) const;

  const Rates& rates_;
  const GridCost& grid_;
  Cost loads_ = 0;  // of each operand once
  // What one more load of an operand takes into L1, and what any takes into L0.
  SidePair<Cost> reload_{}, to_l0_{};
  Cost write_ = 0;
  Cost first_copies_ = 0;  // waiting for the first windows, and issuing every copy
  Cost least_ = 0;
};

// About the number of copies of each operand at which one more costs as much latency as it lets the pipes overlap.
int64_t balanced_copies(const Rates& rates, const ComputeCost& compute);

}  // namespace tilingcalc
