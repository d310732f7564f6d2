// The values worth trying for one field of a tiling: those that its alignment, its pins and its neighbours allow.
#pragma once

#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Without the present value, and the closest to it first. Fields of `tiling` may hold anything.
std::vector<int32_t> trial_values(const Problem& problem, const Tiling& tiling, Field field);

}  // namespace tilingcalc
