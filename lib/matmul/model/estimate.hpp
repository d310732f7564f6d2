// The cost model's answer for one tiling, for display. cost.hpp has the integer cost that ranks tilings.
#pragma once

#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The chosen fields must be positive; the tiling need not be legal.
Estimate estimate(const Problem& problem, const Tiling& tiling);
// For a caller that has the problem's rates already.
Estimate estimate(const Problem& problem, const Rates& rates, const Tiling& tiling);

}  // namespace tilingcalc
