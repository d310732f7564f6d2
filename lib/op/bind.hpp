// Fits a description, as someone wrote it, to an operator's definition: ports and attributes in the declared order,
// with their names, types and defaults.
#pragma once

#include <string>
#include <vector>

#include "register/op_impl_registry.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// The definition has no kernel for the call's chip or formats, so the framework would refuse to launch it.
class Unsupported : public InputError {
 public:
  using InputError::InputError;
};

// Tensors go by name when all have a declared one (x0, x1 for a dynamic x), and otherwise by position. Outputs that
// are left out stay empty, for infer.hpp. An operator without a definition takes the description as it is.
// Throws InputError or Unsupported for what the definition does not allow, and adds to `notes` what the user should
// know.
OpDescription bind(OpDescription op, const gert::OpImpl& impl, const Profile& chip, std::vector<std::string>& notes);

}  // namespace tilingcalc
