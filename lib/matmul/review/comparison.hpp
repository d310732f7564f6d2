// Someone's tiling beside our own choice for the same request.
#pragma once

#include "tilingcalc/matmul/review/review.hpp"

namespace tilingcalc {

// Sets `ours` and the members that go with it, and notes each convention that the tiling leaves.
void compare_with_ours(const Subject& subject, Checked& checked);

}  // namespace tilingcalc
