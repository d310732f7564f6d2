// A profiler gives a matmul's stored shapes and no attributes, so the transposes are whichever make the shapes agree.
#pragma once

#include <vector>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

// Adds the transposes as attributes, and takes the padding off NZ tensors where another tensor shows the true size.
// Returns the transposes that the shapes leave open, as those of a square operand are: `flags` decides them.
// Throws InputError when no transposes fit.
std::vector<Key> infer_transposes(OpDescription& call, const Request& flags);

}  // namespace tilingcalc
