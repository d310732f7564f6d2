// FRACTAL_NZ stores a matrix [R,C] as [ceil(C/C0), ceil(R/16), 16, C0]. Batch dimensions stay in front.
#pragma once

#include <optional>

#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

// `origin` has two or more positive dimensions.
Dims nz_storage_shape(const Dims& origin, int64_t c0);

// The same tensor with other sizes, stored in its own format.
TensorDescription reshaped(TensorDescription tensor, Dims shape);

// The padded matrix that a storage shape holds; nothing when it is no NZ shape of this type.
std::optional<Dims> nz_origin_shape(const Dims& storage, Dtype dtype);

}  // namespace tilingcalc
