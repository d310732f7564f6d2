#include "tilingcalc/runner/repository.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/cache.hpp"

namespace tilingcalc {
namespace {

namespace fs = std::filesystem;

// As in REPO/experimental/CATEGORY/OP, and one more.
constexpr int kLevelsToRepository = 4;

std::vector<std::string> dependencies_of(const fs::path& operator_folder) {
  std::vector<std::string> names;
  for (const fs::path& folder : {operator_folder, operator_folder / "op_host"}) {
    std::string text = content_of(folder / "CMakeLists.txt");
    text.erase(0, text.find("DEPENDENCIES"));
    text = text.substr(0, text.find(')'));
    std::ranges::replace_if(
        text, [](char c) { return !is_in_name(c); }, ' ');
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty()) names.emplace_back(word);
    }
  }
  return names;
}

}  // namespace

bool passes_through(const fs::path& path, std::span<const std::string> folders) {
  return std::find_first_of(path.begin(), path.end(), folders.begin(), folders.end()) != path.end();
}

Repository repository_of(const fs::path& operator_folder) {
  Repository repository{.dependencies = dependencies_of(operator_folder)};
  std::error_code ignored;
  if (fs::exists(operator_folder / ".git", ignored)) return {.top = operator_folder};
  fs::path folder = operator_folder;
  for (int level = 0; level < kLevelsToRepository && !fs::exists(folder / ".git", ignored); ++level) {
    folder = folder.parent_path();
    bool has_shared = false;
    for (const fs::path& shared : {folder / "common", folder / "utils"}) {
      if (!fs::is_directory(shared.filename() == "utils" ? shared / "inc" : shared, ignored)) continue;
      has_shared = true;
      repository.shared_folders.push_back(shared);
      repository.include_roots.insert(repository.include_roots.end(), {shared / "inc", shared / "include", shared});
    }
    const bool is_part = has_shared || fs::exists(folder / ".git", ignored) ||
                         fs::exists(folder / "CMakeLists.txt", ignored) ||
                         (level == 0 && !repository.dependencies.empty());
    if (is_part) repository.top = folder;
    if (is_part || level == 0) repository.include_roots.push_back(folder);
  }
  for (const fs::path& shared : repository.shared_folders) {
    for (const char* part : {"inc/op_host", "inc/op_api"}) repository.include_roots.push_back(shared / part);
  }
  return repository;
}

fs::path root_of_header(const Repository& repository, const std::string& header, const fs::path& source,
                        std::span<const std::string> arch_folders) {
  // A source that needs opdev/ is of the aclnn API. It is left out, even if the repository has stubs of those headers.
  if (repository.top.empty() || header.find("opdev/") != std::string::npos) return {};
  const std::string ending = "/" + header;
  const Paths found =
      files_under(repository.top, SIZE_MAX, [&](const fs::path& file) { return file.native().ends_with(ending); });
  if (found.empty()) return {};
  const auto rank = [&](const fs::path& file) {
    const auto shared_end = std::mismatch(file.begin(), file.end(), source.begin(), source.end()).first;
    const fs::path inside = file.lexically_relative(repository.top);
    return std::tuple(passes_through(inside, repository.dependencies), std::distance(file.begin(), shared_end),
                      passes_through(inside, arch_folders));
  };
  const fs::path& best = *std::ranges::max_element(found, {}, rank);
  for (const fs::path& other : found) {
    if (rank(other) != rank(best) || content_of(other) == content_of(best)) continue;
    throw InputError(shown_path(source), fmt::format("{} could be {} or {}; give the right one's folder with -I",
                                                     printable(header), shown_path(best), shown_path(other)));
  }
  return best.native().substr(0, best.native().size() - ending.size());
}

Paths sources_registering(const fs::path& operator_folder, const std::string& type, const std::string& function) {
  const fs::path top = repository_of(operator_folder).top;
  if (top.empty() || top == operator_folder) return {};
  const auto registers = [&](const fs::path& file) {
    const std::string code = is_cpp_source(file) && passes_through(file, kHostFolders) ? content_of(file) : "";
    if (code.find(type) == std::string::npos || code.find("." + function + "(") == std::string::npos) return false;
    return types_given_to(function == "Tiling" ? "IMPL_OP_OPTILING" : "IMPL_OP_INFERSHAPE", code).contains(type) ||
           types_given_to("IMPL_OP", code).contains(type);
  };
  const Paths nearby = files_under(operator_folder.parent_path(), SIZE_MAX, registers);
  return nearby.empty() ? files_under(top, SIZE_MAX, registers) : nearby;
}

}  // namespace tilingcalc
