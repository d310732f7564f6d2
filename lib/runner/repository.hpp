// The repository around an operator, and what can be found in it. The vendor's are laid out like this:
//
//   REPO/common/inc, REPO/common/src, REPO/CATEGORY/common       shared headers and sources (or REPO/utils)
//   REPO/CATEGORY/OP/op_host[/archNN], op_kernel[/archNN]
#pragma once

#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {

struct Repository {
  // It is empty for an operator that is a project of its own.
  std::filesystem::path top;
  Paths shared_folders, include_roots;
  // The words that follow DEPENDENCIES in the operator's CMakeLists.txt, which name other operators' folders.
  std::vector<std::string> dependencies;
};

inline const std::vector<std::string> kHostFolders{"op_host", "op_tiling"};

// Whether any part of the path is one of the folders.
bool passes_through(const std::filesystem::path& path, std::span<const std::string> folders);

Repository repository_of(const std::filesystem::path& operator_folder);

// The include root under which the repository has the header, or an empty path. Of several, it takes one in a folder
// that the operator depends on, then the nearest to the source. Throws InputError when that leaves two that differ.
std::filesystem::path root_of_header(const Repository& repository, const std::string& header,
                                     const std::filesystem::path& source, std::span<const std::string> arch_folders);

// The sources elsewhere in the operator's repository that give its type a function, which is Tiling or InferShape.
// Those in the operator's own category are preferred.
Paths sources_registering(const std::filesystem::path& operator_folder, const std::string& type,
                          const std::string& function);

}  // namespace tilingcalc
