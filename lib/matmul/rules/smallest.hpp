// Whether a problem has a tiling at all. Every rule is easiest to keep with the smallest blocks, or with the few just
// above them that need less padding, so it is enough to try those on each grid that cannot be cut finer. The result
// seeds the search, or explains why there is none.
#pragma once

#include "tilingcalc/matmul/rules/rules.hpp"

namespace tilingcalc {

struct Smallest {
  Tiling tiling;
  // If there is no error, the warnings are those that the request forces. Otherwise no tiling is legal, and this one
  // comes closest.
  Breaks breaks;
};

// The problem must keep the request rules.
Smallest smallest_tiling(const Problem& problem);

// The per-core size that cuts an axis into at most `parts`, at multiples of `step`, unless a pin or a range says
// otherwise. `step` is a multiple of finest_cut_step().
int64_t single_for(const Problem& problem, Axis axis, int64_t parts, int64_t step);

}  // namespace tilingcalc
