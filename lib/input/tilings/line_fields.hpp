// The tiling fields that one line of text gives values to.
#pragma once

#include <vector>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/tilings/field_lists.hpp"

namespace tilingcalc {

// `MatmulTiling: baseM = 128` and `tiling.baseM = 128`, among any other text.
std::vector<Assignment> logged_fields(const Line& line);

// `baseM = 128` and `baseM: 128`; and in a row such as `Base block  baseM 128  baseN 256`, with spaces alone.
std::vector<Assignment> bare_fields(const Line& line);

}  // namespace tilingcalc
