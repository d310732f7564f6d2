// A family name, such as ascend910b, stands for one of several parts, and these may differ in their cores.
#pragma once

#include "tilingcalc/core/request.hpp"

namespace tilingcalc {

// What is made for a device must suit the part that runs it. Throws InputError, which lists the parts, when the request
// names a family whose parts differ in their cores or, given the `cubes` that a tiling needs, in having so many.
void expect_exact_part(const Request& request, int64_t cubes = 0);

}  // namespace tilingcalc
