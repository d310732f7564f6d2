// What a request must keep whatever its tiling: supported types, positions and formats, and the terms of each mode.
#pragma once

#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Whether GetTiling takes the request. This is the quick form, without messages.
bool is_supported(const Problem& problem);

// Why GetTiling does not take the request: an error for each rule that it breaks.
std::vector<Finding> request_faults(const Problem& problem);

// Those of request_faults() that no kernel can run, whoever made the tiling. GetTiling is stricter: it refuses a pinned
// baseM above M, for one, though a tiling that has it runs right.
std::vector<Finding> kernel_refusals(const Problem& problem);

}  // namespace tilingcalc
