// What a request must keep whatever its tiling: supported types, positions and formats, and the terms of each mode.
#pragma once

#include <vector>

#include "tilingcalc/matmul/problem.hpp"

namespace tilingcalc {

// How many are broken, without messages.
int count_request_faults(const Problem& problem);

// An error with the id "request" for each.
std::vector<Finding> request_faults(const Problem& problem);

}  // namespace tilingcalc
