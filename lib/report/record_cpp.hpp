// The record's tiling as a C++ initialiser, for a kernel that is built with a constant tiling.
#pragma once

#include <string>
#include <string_view>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// Defines the constant `name`. Throws InputError unless the record has a tiling with all of its fields.
std::string record_cpp(const Record& record, std::string_view name);

}  // namespace tilingcalc
