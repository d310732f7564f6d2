// The classic mistakes of a tiling function, which the vendor's runtime meets with a hang, garbage or silence.
#pragma once

#include <span>

#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/runner/decode.hpp"

namespace tilingcalc {

// Worth saying even when the function failed, since it may be why.
void warn_of_misreads(Record& record, const OpDescription& op, const LaunchResult& result);

// Block dim, data size and workspace.
void warn_of_slips(Record& record, const LaunchResult& result, std::span<const FieldLayout> structs,
                   std::span<const TilingCall> calls, const ProfilePtr& chip);

}  // namespace tilingcalc
