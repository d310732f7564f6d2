// A file or a pipe as a stream, for inputs of any length.
#pragma once

#include <array>
#include <functional>
#include <istream>
#include <string>

namespace tilingcalc {

// The path "-" is standard input. Opening and reading throw InputError.
class InputFile : private std::streambuf, public std::istream {
 public:
  // `before_waiting` is called when a pipe has nothing to read yet: the moment to show the results so far.
  explicit InputFile(const std::string& path, std::function<void()> before_waiting = {});
  ~InputFile() override;

  // The share that has been read, from 0 to 1; negative for a pipe.
  double share_read() const;

 private:
  int underflow() override;

  std::string source_;
  int descriptor_;
  std::function<void()> before_waiting_;
  int64_t size_ = 0, bytes_read_ = 0;
  bool ended_ = false;
  std::array<char, 16384> buffer_;
};

}  // namespace tilingcalc
