// YAML to and from Value.
#pragma once

#include <string>
#include <string_view>

#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// Scalars become text. A repeated key, and anything past core/limits.hpp once aliases are expanded, is an
// InputError with its line in `source`.
Value parse_yaml(std::string text, std::string_view source);

std::string to_yaml(const Value& value);

}  // namespace tilingcalc
