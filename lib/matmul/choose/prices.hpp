// An optimiser finds the holes in its model, and ours is about 10% off. So a tiling of a kind that tuning on a device
// does not pick has a price, and its score is its estimate raised by that much. These are all the prices there are.
//
// A price also makes the choice unsteady by as much: a request that rules out the cheap tiling, by allowing fewer cores
// for example, gets the faster one. So only what was seen to run far slower than estimated costs more than 3%.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tilingcalc/matmul/model/time_scale.hpp"

namespace tilingcalc {

// In 1024ths of the estimate.
using Price = int32_t;

// The fourth convention: a core copies the rows of an ND input in pieces that are no multiple of 256 bytes, or the
// rows are cut so between cores.
inline constexpr Price kRowPiecePrice = 100, kRowCutPrice = 30;
// The third, where an L1 of at most 64 KiB overrides it: an operand streams through a single buffer.
inline constexpr Price kSingleBufferPrice = 100;
// The fifth: the base block is not a recommended one.
inline constexpr Price kOtherBlockPrice = 28;
// A small problem takes fewer cores than tuning gives it. Taking half of them costs half of this.
inline constexpr Price kFewCoresPrice = 30;
// In mix mode a cube has a vector core without work, which the estimate does not see. If that is the only cube,
// it is half of all the vector cores, and the price doubles the estimate.
inline constexpr Price kIdleVectorCorePrice = 100, kLoneVectorCorePrice = 1024;

// Prices add up, but to no more than 10%.
constexpr Price combined(Price one, Price another) { return std::max({one, another, std::min(one + another, 100)}); }

constexpr Cost raised(Cost cost, Price price) { return cost + (cost >> 10) * price; }

// The highest price that leaves a cost within the bar.
constexpr Price most_price_within(Cost cost, Cost bar) {
  return static_cast<Price>(std::min<Cost>((bar - cost) / std::max<Cost>(1, cost >> 10), INT32_MAX));
}

}  // namespace tilingcalc
