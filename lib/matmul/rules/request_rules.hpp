// What a request must keep whatever its tiling: supported types, positions and formats, and the terms of each mode.
#pragma once

#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Whether all are kept. The quick form, without messages.
bool is_supported(const Problem& problem);

// An error with the id "request" for each that is broken.
std::vector<Finding> request_faults(const Problem& problem);

}  // namespace tilingcalc
