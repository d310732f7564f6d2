#include "tilingcalc/input/line_reader.hpp"

#include <istream>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

bool is_comment_line(std::string_view line) {
  line = trim(line);
  return line == "#" || line.starts_with("# ") || line.starts_with("```");
}

LineReader::LineReader(std::istream& input, std::string source) : input_(*input.rdbuf()), source_(std::move(source)) {}

bool LineReader::next(Line& line) {
  constexpr int kEnd = std::streambuf::traits_type::eof();
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (!waiting_.empty()) {
    line = std::move(waiting_.front());
    waiting_.pop_front();
    return true;
  }
  int c = input_.sbumpc();
  if (after_return_ && c == '\n') c = input_.sbumpc();
  if (c == kEnd) return false;

  line.number = ++number_;
  line.text.clear();
  for (; c != '\n' && c != '\r' && c != kEnd; c = input_.sbumpc()) {
    if (c == '\0')
      throw InputError(place_in(source_, number_), std::string("it holds a NUL byte; ").append(kEncodingAdvice));
    if (line.text.size() == limits::kLineBytes) {
      throw InputError(place_in(source_, number_), "longer than " + format_bytes(limits::kLineBytes));
    }
    line.text += static_cast<char>(c);
  }
  after_return_ = c == '\r';
  line.has_end = c != kEnd;
  // On any line, since files get concatenated.
  if (line.text.starts_with(kByteOrderMark)) line.text.erase(0, kByteOrderMark.size());
  return true;
}

void LineReader::put_back(std::deque<Line> lines) {
  waiting_.insert(waiting_.begin(), std::make_move_iterator(lines.begin()), std::make_move_iterator(lines.end()));
}

}  // namespace tilingcalc
