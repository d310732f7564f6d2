// The Matmul kernel's loops: over work items, over windows and base blocks of C, and along K.
#pragma once

#include "tilingcalc/matmul/replay/machine.hpp"
#include "tilingcalc/matmul/replay/matrices.hpp"

namespace tilingcalc::replaying {

// Computes C in `matrices` or, without them, only counts. Throws Stop and OutOfSteps.
void run_kernel(const Problem& problem, const Tiling& tiling, Machine& machine, Matrices* matrices);

}  // namespace tilingcalc::replaying
