// Where compiled operators are kept: $XDG_CACHE_HOME/tilingcalc, or ~/.cache/tilingcalc. Everything is made in a
// scratch folder and renamed into place, so that several commands can share the cache.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tilingcalc {

// A new folder that only its owner can read. It is removed with this object.
class ScratchFolder {
 public:
  // Throws std::filesystem::filesystem_error.
  explicit ScratchFolder(const std::filesystem::path& parent);
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

class Cache {
 public:
  // Where the usual folder cannot be written, a temporary one serves for this object's life.
  // Throws InputError when TILINGCALC_CACHE_SIZE is no size.
  Cache();

  const std::filesystem::path& folder() const { return folder_; }
  // The vendor headers' include root. Those that are missing or damaged are unpacked first.
  std::filesystem::path shipped_include_root() const;

  // Empty when there is no such file, or it has changed since it was kept. Finding one counts as using it.
  std::filesystem::path find(const std::string& name) const;
  // The file holds the content and then a last line with its digest, which compilers and linkers pass over.
  std::filesystem::path keep(const std::string& name, const std::string& content) const;
  // Removes the files that were used longest ago, until the rest fit the limit.
  void trim() const;

 private:
  void replace(const std::filesystem::path& path, std::string_view content) const;

  std::optional<ScratchFolder> temporary_;
  std::filesystem::path folder_;
  int64_t most_bytes_ = int64_t{512} << 20;
};

// Makes a file name out of any amount of text.
std::string digest_of(std::string_view text);

// A file's bytes, or none if it cannot be read.
std::string content_of(const std::filesystem::path& path);

}  // namespace tilingcalc
