// Reading a file or a pipe. The path "-" is standard input. Opening and reading throw InputError.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/limits.hpp"

namespace tilingcalc {

// The path as messages show it.
std::string source_name(const std::string& path);

// A stream of any length, without its byte-order mark. A database, a workbook or an archive is refused.
class InputFile : private std::streambuf, public std::istream {
 public:
  // With an `encoding` it gives UTF-8, and without one the bytes as they are.
  // `before_waiting` is called when a pipe has nothing to read yet: the moment to show the results so far.
  explicit InputFile(const std::string& path, const std::string& encoding = "",
                     std::function<void()> before_waiting = {});
  ~InputFile() override;

  // Gives the line with this index among those that are not blank, trimmed, and leaves it unread. A long one is cut
  // short, and one past the end is empty. It may only be called before any reading.
  std::string peek_line(size_t index);
  // Gives all of a file that has at most `limit` bytes, in place of any other reading.
  std::string read_whole(size_t limit);
  // The share that has been read, from 0 to 1; negative for a pipe.
  double share_read() const;

 private:
  int underflow() override;
  bool take_more();

  std::string source_, held_;
  std::optional<Decoder> decoder_;
  int descriptor_;
  std::function<void()> before_waiting_;
  int64_t size_ = 0, bytes_read_ = 0;
  bool ended_ = false;
};

inline std::string read_file(const std::string& path, size_t limit = limits::kFileBytes,
                             const std::string& encoding = "") {
  return InputFile(path, encoding).read_whole(limit);
}

// Tells whether the path leads, by any spelling or link, to a regular file that this process has opened for reading. A
// command must not write over such a file, and a row may name a profile, as a source may include a header.
bool was_read(const std::string& path);
// This is for a file that the compiler reads on our behalf.
void count_as_read(const std::string& path);

}  // namespace tilingcalc
