// CANN's own platform file, <toolkit>/<arch>-linux/data/platform_config/<Soc>.ini. It gives counts, sizes and the
// clock; what the Matmul API supports, and the timing constants, come from the built-in chip that it names.
#pragma once

#include <string_view>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// Tells whether any line is the heading of a section that we read.
bool is_platform_ini(std::string_view text);

// Throws InputError with the line in `source`.
Profile parse_platform_ini(std::string_view text, std::string_view source);

}  // namespace tilingcalc
