#include "tilingcalc/runner/cache.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <vector>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/runner/shipped_headers.hpp"

namespace tilingcalc {
namespace {

namespace fs = std::filesystem;

fs::path usual_folder() {
  const char* cache_home = std::getenv("XDG_CACHE_HOME");
  if (cache_home != nullptr && *cache_home != '\0') return fs::absolute(cache_home) / "tilingcalc";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? fs::absolute(home) / ".cache" / "tilingcalc" : fs::path();
}

void mark_used(const fs::path& path) {
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

std::string seal_of(std::string_view content) { return "\n//" + digest_of(content); }

}  // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string name = parent / "tilingcalc-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw fs::filesystem_error("cannot make a folder", parent, std::error_code(errno, std::generic_category()));
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Cache::Cache() : folder_(usual_folder()) {
  constexpr const char* kLimit = "TILINGCALC_CACHE_SIZE";
  if (const char* limit = std::getenv(kLimit); limit != nullptr && *limit != '\0')
    most_bytes_ = at_place(kLimit, [&] { return parse_bytes(limit, 0, INT64_MAX); });
  std::error_code error;
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  if (access(folder_.c_str(), W_OK) != 0) folder_ = temporary_.emplace(fs::temp_directory_path()).path();
}

void Cache::replace(const fs::path& path, std::string_view content) const {
  const ScratchFolder scratch(folder_);
  const fs::path written = scratch.path() / "file";
  if (std::ofstream file(written, std::ios::binary); !(file << content).flush())
    throw InputError(path.string(), "cannot be written");
  fs::create_directories(path.parent_path());
  fs::rename(written, path);
}

fs::path Cache::shipped_include_root() const {
  const fs::path root = folder_ / fmt::format("headers-{:.12}", kShippedHeadersDigest);
  for (std::string_view name = kShippedHeaders; !name.empty();) {
    const std::string_view text = name.end() + 1;
    if (content_of(root / name) != text) replace(root / name, text);
    name = text.end() + 1;
  }
  mark_used(root);
  return root / "cann" / "include";
}

fs::path Cache::find(const std::string& name) const {
  const std::string content = content_of(folder_ / name);
  const size_t end = content.rfind('\n');
  if (end == std::string::npos || content.substr(end) != seal_of({content.data(), end})) return {};
  mark_used(folder_ / name);
  return folder_ / name;
}

fs::path Cache::keep(const std::string& name, const std::string& content) const {
  replace(folder_ / name, content + seal_of(content));
  return folder_ / name;
}

void Cache::trim() const {
  // The folders are other versions' headers, and what a killed command left.
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::vector<std::tuple<fs::file_time_type, int64_t, fs::path>> files;
  int64_t total = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    // Another command may be trimming too.
    std::error_code is_gone;
    const fs::file_time_type used = entry.last_write_time(is_gone);
    if (!is_gone && entry.is_directory(is_gone) && used < long_ago) fs::remove_all(entry, is_gone);
    const auto size = static_cast<int64_t>(entry.file_size(is_gone));
    if (is_gone) continue;
    files.emplace_back(used, size, entry);
    total += size;
  }
  std::ranges::sort(files);
  for (const auto& [used, size, path] : files) {
    if (total <= most_bytes_) break;
    std::error_code is_gone;
    fs::remove(path, is_gone);
    total -= size;
  }
}

std::string digest_of(std::string_view text) {
  const size_t first = std::hash<std::string_view>()(text);
  return fmt::format("{:016x}{:016x}", first, std::hash<std::string>()(fmt::format("{}{}", first, text)));
}

std::string content_of(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

}  // namespace tilingcalc
