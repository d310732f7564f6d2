// Which files make up an operator, and which files a compiler says that it read.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

bool is_cpp_source(const std::filesystem::path& path);

// Each file, and the C++ sources under each folder but for its op_api, test and build folders; each once.
// Throws InputError for a path that is missing or gives none.
std::vector<std::filesystem::path> source_files(const std::vector<std::string>& paths);

// The prerequisites of the Make rule that -MMD writes.
std::vector<std::string> prerequisites_in(std::string_view rule);

}  // namespace tilingcalc
