// A problem as C++ in the vendor's API: the host's calls that ask for it, and the kernel's types that go with it.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Statements for a function that has a PlatformAscendC `platform`. They leave `tiling` and GetTiling's `status`.
// What the API has no setter for is named in a comment.
std::vector<std::string> host_calls(const Problem& problem);

// `tiling` may be null.
std::vector<std::string> kernel_types(const Problem& problem, const Tiling* tiling);

}  // namespace tilingcalc
