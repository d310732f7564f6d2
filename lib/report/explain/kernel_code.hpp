// The parts of what a kernel must declare and do for a problem. code.hpp puts them together for `explain`.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/cann/matmul/host_setters.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

inline bool is_cube_only(const Problem& problem) {
  return problem.mode == Mode::cube && problem.chip->split_cores && !problem.vector.on && !problem.weight_only;
}

// Declares AType, BType, CType and BiasType. `tiling` may be null, here and below.
Lines operand_types(const Problem& problem, const Tiling* tiling);
// What the MatmulConfig must have beyond its template's defaults, each as "member = value".
Lines config_options(const Problem& problem, const Tiling* tiling);
std::string matmul_type(const Problem& problem, const std::string& config);
// Each goes on from "The kernel must".
Lines kernel_duties(const Problem& problem, const Tiling* tiling);

}  // namespace tilingcalc
