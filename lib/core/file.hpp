// Reading a small input file whole. The path "-" is standard input.
#pragma once

#include <string>

#include "tilingcalc/core/limits.hpp"

namespace tilingcalc {

// The path as messages show it.
std::string source_name(const std::string& path);

// Throws InputError when a file that starts so is a database, a workbook or an archive, and says what to give instead.
void refuse_packed_file(std::string_view start, std::string_view source);

// Throws InputError when the file cannot be read or is longer than `limit`.
std::string read_file(const std::string& path, size_t limit = limits::kFileBytes);

}  // namespace tilingcalc
