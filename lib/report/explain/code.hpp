// A problem as C++ in the vendor's API: the host's calls that ask for it, and the kernel's types that go with it.
#pragma once

#include "tilingcalc/cann/matmul/host_setters.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Statements for a function that has a PlatformAscendC `platform`. They leave `tiling` and GetTiling's `status`.
// What the API has no setter for is named in a comment.
Lines host_calls(const Problem& problem);

// All that the kernel must declare and do. `tiling` may be null, here and below.
Lines kernel_types(const Problem& problem, const Tiling* tiling);

// These are the parts of kernel_types(), for exported headers. The first declares AType, BType, CType and BiasType.
Lines operand_types(const Problem& problem, const Tiling* tiling);
// What the MatmulConfig must have beyond its template's defaults, each as "member = value".
Lines config_options(const Problem& problem, const Tiling* tiling);
// Each line completes the sentence "The kernel must".
Lines kernel_duties(const Problem& problem, const Tiling* tiling);
bool is_cube_only(const Problem& problem);

}  // namespace tilingcalc
