// Tilings in C++: `tiling.baseM = 128;`, `t->set_baseM(128);` and `{.baseM = 128}`. Nothing is evaluated, so a value
// that is computed or depends on a condition makes its tiling unreadable.
#pragma once

#include <string_view>

#include "tilingcalc/input/tilings/entry.hpp"

namespace tilingcalc {

// Whether the line has such a statement on a base block or a per-core size.
bool is_cpp_tiling_line(std::string_view line);

void read_cpp_tilings(std::string_view source, const TakeEntry& take);

}  // namespace tilingcalc
