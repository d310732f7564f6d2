// The outputs that a description leaves out, from the operator's own infer functions and its definition.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "register/op_impl_registry.h"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// The end of the note about an output that stays absent.
inline constexpr std::string_view kAbsentOutputAdvice = "so its shape is null; give --output-desc";

// `op` has been through bind(). An output whose shape nothing gives stays absent. That, and each guess, adds a note.
// Returns which function failed and how, or nothing.
std::string infer_outputs(OpDescription& op, const gert::OpImpl& impl, const Profile& chip,
                          std::vector<std::string>& notes);

}  // namespace tilingcalc
