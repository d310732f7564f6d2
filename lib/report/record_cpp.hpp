// The record's tiling as a C++ initialiser, for a kernel that is built with a constant tiling.
#pragma once

#include <string>
#include <string_view>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// The header of CANN 8.1 uses int32_t without declaring it.
inline constexpr std::string_view kCppInclude = "#include <cstdint>\n\n#include \"kernel_tiling/kernel_tiling.h\"\n";
// Ends a declaration that cpp_array_start() began.
inline constexpr std::string_view kCppEnd = "};\n#pragma GCC diagnostic pop\n";

// Defines the constant `name`. Throws InputError unless the record has a tiling with all of its fields.
std::string record_cpp(const Record& record, std::string_view name);

// An array, in the order of its records. One that is not ok or has no tiling becomes an #error, since leaving it out
// would hand the next record's tiling to the wrong kernel.
std::string cpp_array_start(std::string_view name);
std::string cpp_array_element(const Record& record);

}  // namespace tilingcalc
