// Which files make up an operator on a chip, in a project of its own or in a repository.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

using Paths = std::vector<std::filesystem::path>;

struct Sources {
  // Each is a file or a folder.
  std::vector<std::string> paths;
  std::vector<std::string> include_folders;
  // Each is NAME or NAME=VALUE.
  std::vector<std::string> definitions;
  // Gets a line for each file that is taken or left out, and for each include root.
  std::function<void(const std::string&)> tell = [](const std::string& /*line*/) {};
};

// All paths are absolute.
struct SourceChoice {
  Paths taken;
  // An operator that registers once for all chips also gets each of its other architectures' files that builds.
  Paths companions;
  // These, and the sources in the shared folders, are built only for a symbol that the rest lack.
  Paths spares, shared_folders;
  // Infer functions from outside op_host. A call can do without them, so one that does not build is left out.
  Paths infer_sources;
  Paths include_roots, operator_folders;
  // The types that OP_ADD defines in the sources that were named.
  std::set<std::string> own_types;
};

bool is_cpp_source(const std::filesystem::path& path);
// The path for a message, which is relative if it is under the working folder.
std::string shown_path(const std::filesystem::path& path);

// The wanted files under a folder, sorted, without those of tests and builds. It stops just past `most`.
Paths files_under(const std::filesystem::path& folder, size_t most,
                  const std::function<bool(const std::filesystem::path&)>& is_wanted);
// The same for C++ sources, without those of op_api.
Paths sources_under(const std::filesystem::path& folder, size_t most);
// The first argument of each call of the macro, outside comments.
std::set<std::string> types_given_to(std::string_view macro, std::string_view code);
// Whether the text gives an operator a tiling function, outside comments.
bool registers_tiling(std::string_view code);

// Both throw InputError for a path that is missing or gives no source. `arch_folders` are a profile's.
bool depends_on_chip(const Sources& sources);
SourceChoice choose_sources(const Sources& sources, std::span<const std::string> arch_folders);

}  // namespace tilingcalc
