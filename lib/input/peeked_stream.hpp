// A look at a stream's beginning that leaves it unread.
#pragma once

#include <istream>
#include <string>

namespace tilingcalc {

// Gives what `input` gives, without a byte-order mark.
class PeekedStream : private std::streambuf, public std::istream {
 public:
  explicit PeekedStream(std::istream& input);

  // Gives the line with this index among those that are not blank, trimmed; a long one is cut short. Past the end it is
  // empty. It may only be called before any reading.
  std::string peek_line(size_t index);

 private:
  int underflow() override;
  bool take_more();

  std::streambuf& input_;
  std::string held_;
};

}  // namespace tilingcalc
