// The cost model's answer for one tiling.
#pragma once

#include "tilingcalc/matmul/problem.hpp"

namespace tilingcalc {

// The chosen fields must be positive; the tiling need not be legal.
Estimate estimate(const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
