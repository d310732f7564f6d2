// A file or a pipe as a stream, for inputs of any length.
#pragma once

#include <array>
#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "tilingcalc/core/encoding.hpp"

namespace tilingcalc {

// The path "-" is standard input. Opening and reading throw InputError.
class InputFile : private std::streambuf, public std::istream {
 public:
  // With an `encoding` it gives UTF-8, and without one the bytes as they are.
  // `before_waiting` is called when a pipe has nothing to read yet: the moment to show the results so far.
  explicit InputFile(const std::string& path, const std::string& encoding = "",
                     std::function<void()> before_waiting = {});
  ~InputFile() override;

  // The share that has been read, from 0 to 1; negative for a pipe.
  double share_read() const;

 private:
  int underflow() override;
  size_t read_bytes();

  std::string source_;
  std::optional<Decoder> decoder_;
  std::string decoded_;
  int descriptor_;
  std::function<void()> before_waiting_;
  int64_t size_ = 0, bytes_read_ = 0;
  bool ended_ = false;
  std::array<char, 16384> buffer_;
};

}  // namespace tilingcalc
