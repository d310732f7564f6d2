// Bytes as two lower-case hexadecimal digits each: how records hold an operator's tiling data.
#pragma once

#include <string>
#include <string_view>

namespace tilingcalc {

std::string to_hex(std::string_view bytes);

// Throws InputError for anything but pairs of digits.
std::string from_hex(std::string_view digits);

}  // namespace tilingcalc
