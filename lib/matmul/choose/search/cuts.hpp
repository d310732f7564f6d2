// The per-core sizes worth trying along one axis.
#pragma once

#include "tilingcalc/matmul/choose/search/descent.hpp"

namespace tilingcalc {

struct Cut {
  int64_t size = 0, parts = 1;
};

// Smallest first.
std::vector<Cut> cuts_along(const Descent& descent, Axis axis);

// Evens out cuts that fall just short of a whole fractal, where that is estimated faster.
void trim_cuts(const Space& space, Scored& found);

}  // namespace tilingcalc
