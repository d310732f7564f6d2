// What an operator's definition says of its ports on one chip, whose config may override the common part.
#pragma once

#include <optional>
#include <vector>

#include "register/op_def.h"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

struct Signature {
  std::vector<ops::ParamSpec> inputs, outputs;
  // The definition has no config at all, or one for this chip.
  bool names_chip = true;
};

Signature signature_of(const ops::OpDef& definition, const Profile& chip);

// The first position in the definition's type lists that suits all of the tensors. Throws InputError when a type is
// not listed, or the types are not listed together. The ports are in the definition's order.
size_t type_column(const Signature& signature, const OpDescription& op);

}  // namespace tilingcalc
