// The chooser's second and third lists: the base blocks of C for a grid, and the ways to hold each in L0.
#pragma once

#include <vector>

#include "tilingcalc/matmul/choose/grids.hpp"

namespace tilingcalc {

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

}  // namespace tilingcalc
