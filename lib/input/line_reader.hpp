// Text line by line, with any line ends and with or without a byte-order mark. Lines can be put back, so that a
// reader may look ahead in a pipe.
#pragma once

#include <cstdint>
#include <deque>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct Line {
  int64_t number = 0;
  std::string text;     // without its end
  bool has_end = true;  // the last line of a file may lack one
};

// Tells whether the line starts with `#` and a space, is just `#`, or is a Markdown fence around pasted text.
bool is_comment_line(std::string_view line);

class LineReader {
 public:
  // A NUL byte shows that a file is not text, but a log may hold some after a crash or a rotation.
  LineReader(std::istream& input, std::string source, bool allows_nul = false);

  const std::string& source() const { return source_; }

  // Gives false at the end. Throws InputError for a line past the limit, and for a file that is not text.
  bool next(Line& line);
  // next() will give these again, in this order.
  void put_back(std::vector<Line> lines);

 private:
  std::streambuf& input_;
  std::string source_;
  std::deque<Line> waiting_;
  int64_t number_ = 0;
  bool allows_nul_, after_return_ = false;
};

}  // namespace tilingcalc
