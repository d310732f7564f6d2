// Picking columns by name, for --fields.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc {

// A name is a column's path or its last part (`baseM`, `time_us`), which then heads the column as it was typed, or a
// group (`tiling`), which gives all of its columns. Throws InputError for an unknown one.
std::vector<Column> choose_columns(std::span<const Column> available, std::span<const std::string> names);

}  // namespace tilingcalc
