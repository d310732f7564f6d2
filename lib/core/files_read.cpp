#include "tilingcalc/core/files_read.hpp"

#include <sys/stat.h>

#include <mutex>
#include <set>
#include <utility>

namespace tilingcalc {
namespace {

struct FilesRead {
  std::mutex mutex;
  std::set<std::pair<dev_t, ino_t>> identities;
};

FilesRead& files_read() {
  static FilesRead files;
  return files;
}

}  // namespace

void note_file_read(int descriptor) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return;
  const std::scoped_lock lock(files_read().mutex);
  files_read().identities.emplace(status.st_dev, status.st_ino);
}

bool was_read(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  const std::scoped_lock lock(files_read().mutex);
  return files_read().identities.contains({status.st_dev, status.st_ino});
}

}  // namespace tilingcalc
