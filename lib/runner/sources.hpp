// Which files make up an operator on a chip, in a project of its own or in a repository laid out as the vendor's are:
//
//   REPO/common/inc, REPO/common/src, REPO/CATEGORY/common       shared headers and sources
//   REPO/CATEGORY/OP/op_host[/archNN], op_kernel[/archNN]
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

using Paths = std::vector<std::filesystem::path>;

struct Sources {
  // Files or folders.
  std::vector<std::string> paths;
  std::vector<std::string> include_folders;
  // NAME or NAME=VALUE.
  std::vector<std::string> definitions;
  // Gets a line for each file that is taken or left out, and for each include root.
  std::function<void(const std::string&)> tell = [](const std::string& /*line*/) {};
};

// All paths are absolute.
struct SourceChoice {
  Paths taken;
  // The other architectures' files, of an operator that registers once for all. One is taken if it builds beside those.
  Paths companions;
  // These, and the sources in the shared folders, are built only for a symbol that the rest lack.
  Paths spares, shared_folders;
  Paths include_roots;
};

bool is_cpp_source(const std::filesystem::path& path);
// Relative, if it is under the working folder.
std::string shown_path(const std::filesystem::path& path);

// Those under a folder, in order, but for its op_api, test and build folders. It stops just past `most`.
Paths sources_under(const std::filesystem::path& folder, size_t most);
// Whether the text gives an operator a tiling function, outside comments.
bool registers_tiling(std::string_view code);

// Both throw InputError for a path that is missing or gives no source. `arch_folders` are a profile's.
bool depends_on_chip(const Sources& sources);
SourceChoice choose_sources(const Sources& sources, std::span<const std::string> arch_folders);

}  // namespace tilingcalc
