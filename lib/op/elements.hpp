// Numbers to and from the bytes that hold them in a tensor or in tiling data.
#pragma once

#include <cstdint>
#include <vector>

#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

// The tensor's `const_value` in its dtype, in words so that any element type is aligned. Throws InputError when a
// value does not fit the dtype or their number is not the shape's.
std::vector<uint64_t> packed_values(const TensorDescription& tensor);

// The double that prints as the float does: 0.1, not 0.10000000149011612.
double widened(float value);

}  // namespace tilingcalc
