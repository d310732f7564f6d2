// The per-core sizes worth trying along one axis.
#pragma once

#include "tilingcalc/matmul/search/descent.hpp"

namespace tilingcalc {

struct Cut {
  int64_t size = 0, parts = 1;
};

// Smallest first.
std::vector<Cut> cuts_along(const Descent& descent, Axis axis);

// A hurried descent leaves out cuts that fall just short of a whole fractal. This tries them on its winner.
void trim_cuts(const Space& space, Scored& found);

}  // namespace tilingcalc
