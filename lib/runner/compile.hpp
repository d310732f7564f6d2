// An operator's sources to a shared library, through the cache.
//
// A build's recipe (sources, folders, flags, our headers) names a list of the files that the compiler read last time.
// The recipe and those files' contents name the library. So an unchanged operator needs no compiler, not even to
// find its headers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilingcalc/runner/cache.hpp"

namespace tilingcalc {

struct Sources {
  // Files or folders.
  std::vector<std::string> paths;
  std::vector<std::string> include_folders;
  // NAME or NAME=VALUE.
  std::vector<std::string> definitions;
};

// Uses $CXX or c++, whose messages go to standard error. Throws InputError.
std::filesystem::path compile(const Sources& sources, const Cache& cache);

}  // namespace tilingcalc
