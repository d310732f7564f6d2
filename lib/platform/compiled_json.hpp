// The compiled JSON that an operator's TilingParse is given, as far as it describes the chip.
#pragma once

#include <string_view>

#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {

// `profile` with the figures of `hardware_info` (or a TBE kernel's `vars`) laid over it; `profile` itself when the
// JSON has none. Throws InputError.
Chip apply_compiled_json(const ProfilePtr& profile, std::string_view json, std::string_view source);

// A kernel's binary JSON holds the compiled JSON as `compileInfo`; any other JSON is returned as it is.
std::string unwrap_compiled_json(std::string json, std::string_view source);

}  // namespace tilingcalc
