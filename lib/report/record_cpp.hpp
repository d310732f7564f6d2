// Records' tilings as C++ initialisers, for a kernel that is built with a constant tiling.
#pragma once

#include "tilingcalc/report/row_format.hpp"

namespace tilingcalc {

// Defines a constant for each record. Throws InputError unless each has a tiling with all of its fields.
std::string cpp_constants(std::span<const Record> records);

// Defines one array, in the order of its records. One that is not ok or has no tiling becomes an #error, since leaving
// it out would hand the next record's tiling to the wrong kernel.
RowFormat cpp_array_rows();

}  // namespace tilingcalc
