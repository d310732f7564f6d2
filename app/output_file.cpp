#include "output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "tilingcalc/core/error.hpp"

namespace tilingcalc {

OutputFile::OutputFile(const std::string& path) : name_(path) {
  struct stat existing {};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (path.empty() || path == "-") {
    name_ = "standard output";
    descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  } else if (exists && !S_ISREG(existing.st_mode)) {
    // A device or a pipe must not be replaced by a file.
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    final_path_ = exists ? std::filesystem::canonical(path).string() : path;
    draft_path_ = final_path_ + ".part" + std::to_string(getpid());
    descriptor_ = open(draft_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? existing.st_mode : 0666);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_path_.empty()) unlink(draft_path_.c_str());
}

void OutputFile::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) text.remove_prefix(written);
  }
}

void OutputFile::commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!draft_path_.empty() && rename(draft_path_.c_str(), final_path_.c_str()) != 0) fail();
  draft_path_.clear();
}

void OutputFile::fail() const { throw InputError("cannot write " + name_, std::generic_category().message(errno)); }

}  // namespace tilingcalc
