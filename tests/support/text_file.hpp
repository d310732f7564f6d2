// Text as an InputFile, with no file on a disk.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>
#include <string>

#include "tilingcalc/core/file.hpp"

namespace tilingcalc::test {

class MemoryFile {
 public:
  explicit MemoryFile(const std::string& text) {
    if (write(number_, text.data(), text.size()) != std::ssize(text)) throw std::runtime_error("no file in memory");
  }
  ~MemoryFile() { close(number_); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }

 private:
  int number_ = memfd_create("text", MFD_CLOEXEC);
};

struct TextFile : InputFile {
  explicit TextFile(const std::string& text) : InputFile(MemoryFile(text).path()) {}
};

}  // namespace tilingcalc::test
