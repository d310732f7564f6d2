// The vendor's operators that do more than one plain matmul: GEMM, QuantBatchMatmulV3, GroupedMatmul and
// GroupedMatmulSwigluQuant. Each comes to a plain call and some request keys.
#pragma once

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// The call is sound, but of a kind that is not tiled here.
struct UntiledKind : InputError {
  explicit UntiledKind(std::string its_kind) : InputError(its_kind + " is not supported"), kind(std::move(its_kind)) {}

  std::string kind;
};

bool is_wrapped_matmul(std::string_view type);

// Leaves the call with x1, x2 and perhaps a bias, for read_matmul(), and gives the keys that the rest comes to. Any
// other type is left as it is. The chip decides whether the cube or the vector cores apply a scale. Throws InputError.
DescribedMatmul unwrap_matmul(OpDescription& call, const Profile& chip);

}  // namespace tilingcalc
