// The per-core sizes worth trying along one axis.
#pragma once

#include "tilingcalc/matmul/search/descent.hpp"

namespace tilingcalc {

struct Cut {
  int64_t size = 0, parts = 1;
};

// Smallest first.
std::vector<Cut> cuts_along(const Descent& descent, Axis axis);

}  // namespace tilingcalc
