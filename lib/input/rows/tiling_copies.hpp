// An operator's record has each TCubeTiling several times. `tiling` is the one that is reviewed, and may be edited.
// The others are what the operator wrote, and nothing reviews them, so they must agree with each other.
#pragma once

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// Adds an error for each TCubeTiling in `tiling_fields` or `tilings` that `tiling_data` does not hold.
void compare_tiling_copies(Record& record);

}  // namespace tilingcalc
