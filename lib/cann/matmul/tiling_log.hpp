// The Matmul API's log lines, with the keywords that the vendor documents for finding them.
#pragma once

#include <string>

#include "tilingcalc/cann/tiling_scope.hpp"

namespace tilingcalc {

// "MatmulApi Tiling", at warning level.
void log_refusal(const std::string& reason);

// The same for each finding, and a "MatmulTiling" line for each field at info level.
void log_call(const TilingCall& call);

}  // namespace tilingcalc
