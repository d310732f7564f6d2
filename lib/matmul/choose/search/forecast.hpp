// What the best tiling of a grid, or of a base block, might cost. The model's own bounds are proven but loose: they
// let every operand be loaded once and every pipeline fill at no cost. A forecast adds the loads that L0C and L1 are
// too small to save, and the price of cutting the work finely enough to overlap. It is optimistic, but not proven.
#pragma once

#include "tilingcalc/matmul/choose/search/descent.hpp"

namespace tilingcalc {

// Stops where the model's terms do.
inline Cost times(Cost cost, int64_t count) { return std::min(product(cost, count), kLongestTerm); }

// Of so many copies in each work item.
inline Cost latency_of(const Rates& rates, const GridChoice& grid, int64_t copies) {
  return rates.scale(grid.cost.rounds, copies, rates.input[Side::a].stream.latency);
}

// Then nothing overlaps MTE1 with the cube, and a smaller baseK may be quicker.
inline bool is_one_mmad(const GridChoice& grid, const BlockCost& block, int64_t k_blocks) {
  return k_blocks == 1 && block.count[Side::a] == 1 && block.count[Side::b] == 1 && grid.cost.rounds == 1;
}

// `write` is least_write() of the whole block.
Cost forecast_grid(const Space& space, const GridChoice& grid, Cost write);

// The time that both operands' loads take, with whichever of them L1 can keep.
Cost forecast_feeds(const Space& space, const GridChoice& grid, const BaseSide& a, const BaseSide& b);

// What block_cost() gives, to within rounding, from parts that many blocks share. `write` is its least_write().
BlockCost assemble_block(const Rates& rates, const GridChoice& grid, const BaseSide& a, const BaseSide& b, Cost write);

// With the best baseK that the block might have.
ComputeCost forecast_compute(const Rates& rates, const GridChoice& grid, const BlockChoice& block,
                             const BlockCost& cost);

Cost forecast_total(const Space& space, const GridChoice& grid, const BlockChoice& block, const BlockCost& cost,
                    const ComputeCost& compute);

}  // namespace tilingcalc
