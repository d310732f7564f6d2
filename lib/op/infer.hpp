// The outputs that a description leaves out, from the operator's own infer functions and its definition.
#pragma once

#include <string>
#include <vector>

#include "register/op_impl_registry.h"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// `op` has been through bind(). An output whose shape nothing gives stays absent, with a note. Returns which function
// failed and how, or nothing.
std::string infer_outputs(OpDescription& op, const gert::OpImpl& impl, const Profile& chip,
                          std::vector<std::string>& notes);

}  // namespace tilingcalc
