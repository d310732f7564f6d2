// A user's own profile.
#pragma once

#include <string>
#include <string_view>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// From the text of a --platform file: our YAML, or CANN's .ini. Throws InputError with the line in `source`.
Profile parse_profile(const std::string& text, std::string_view source);

}  // namespace tilingcalc
