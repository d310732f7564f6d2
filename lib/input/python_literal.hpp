// Python literals, as the test kit writes its cells: ((64, 256), None) or {'transpose_x1': False}.
#pragma once

#include <string_view>

#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// Tuples become lists. Brackets always make one, so (66) is taken for the (66,) that was meant. A bare word other
// than None, True and False is text. Nothing is evaluated. Throws InputError, without a place.
Value parse_python_literal(std::string_view text);

}  // namespace tilingcalc
