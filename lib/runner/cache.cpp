#include "tilingcalc/runner/cache.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "tilingcalc/core/error.hpp"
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
  std::error_code error;
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  if (access(folder_.c_str(), W_OK) != 0) folder_ = temporary_.emplace(fs::temp_directory_path()).path();
}

fs::path Cache::shipped_include_root() const {
  const fs::path root = folder_ / fmt::format("headers-{:.12}", kShippedHeadersDigest);
  if (!fs::exists(root)) {
    const ScratchFolder scratch(folder_);
    for (std::string_view name = kShippedHeaders; !name.empty();) {
      const std::string_view text = name.end() + 1;
      fs::create_directories((scratch.path() / name).parent_path());
      write_file(scratch.path() / name, text);
      name = text.end() + 1;
    }
    std::error_code another_command_was_first;
    fs::rename(scratch.path(), root, another_command_was_first);
  }
  return root / "cann" / "include";
}

std::string digest_of(std::string_view text) {
  const size_t first = std::hash<std::string_view>()(text);
  return fmt::format("{:016x}{:016x}", first, std::hash<std::string>()(fmt::format("{}{}", first, text)));
}

void write_file(const fs::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) throw InputError(path.string(), "cannot be written");
}

}  // namespace tilingcalc
