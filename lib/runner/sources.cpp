#include "tilingcalc/runner/sources.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

namespace fs = std::filesystem;

// More than any operator has: a whole repository was named by mistake.
constexpr size_t kMostSources = 200;

// op_api holds the aclnn layer, which needs the runtime.
bool is_passed_over(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.starts_with('.') || name.starts_with("build") || name == "op_api" || name == "test" || name == "tests";
}

std::vector<fs::path> sources_under(fs::path folder) {
  if (fs::is_directory(folder / "op_host")) folder /= "op_host";
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->is_directory() && is_passed_over(entry->path())) entry.disable_recursion_pending();
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (entry->is_regular_file() && is_cpp_source(entry->path()) && !is_hidden) files.push_back(entry->path());
    if (files.size() > kMostSources) {
      throw InputError(printable(folder.string()),
                       "more than " + std::to_string(kMostSources) + " sources; name one operator's op_host folder");
    }
  }
  if (files.empty()) throw InputError(printable(folder.string()), "no .cpp, .cc or .cxx file in this folder");
  std::ranges::sort(files);
  return files;
}

}  // namespace

bool is_cpp_source(const fs::path& path) {
  const std::string extension = fold(path.extension().string());
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

std::vector<fs::path> source_files(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    const bool is_folder = fs::is_directory(path);
    if (!is_folder && !fs::is_regular_file(path)) throw InputError(printable(path), "no such file or folder");
    for (const fs::path& file : is_folder ? sources_under(path) : std::vector<fs::path>{path}) {
      const auto is_same = [&](const fs::path& other) { return fs::equivalent(file, other); };
      if (std::ranges::none_of(files, is_same)) files.push_back(file);
    }
  }
  return files;
}

std::vector<std::string> prerequisites_in(std::string_view rule) {
  std::vector<std::string> names(1);
  for (size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const char next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && (next == ' ' || next == '\t' || next == '#')) || (rule[i] == '$' && next == '$')) {
      names.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || (rule[i] == '\\' && next == '\n')) {
      names.emplace_back();
    } else {
      names.back() += rule[i];
    }
  }
  std::erase(names, "");
  return names;
}

}  // namespace tilingcalc
