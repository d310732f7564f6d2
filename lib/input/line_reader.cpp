#include "tilingcalc/input/line_reader.hpp"

#include <algorithm>
#include <istream>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

bool is_comment_line(std::string_view line) {
  line = trim(line);
  // A column of row numbers may be headed `#`.
  const bool heads_column =
      line.find_first_of(",;|") == line.find_first_not_of("# ") && line.find_last_not_of(",;| ") > 0;
  return line == "#" || (line.starts_with("# ") && !heads_column) || line.starts_with("```");
}

LineReader::LineReader(std::istream& input, std::string source, bool allows_nul)
    : input_(*input.rdbuf()), source_(std::move(source)), allows_nul_(allows_nul) {}

bool LineReader::next(Line& line) {
  constexpr int kEnd = std::streambuf::traits_type::eof();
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
    if (c == '\0' && !allows_nul_)
      throw InputError(place_in(source_, number_), std::string("it holds a NUL byte; ").append(kEncodingAdvice));
    if (c == '\0' && (line.text.empty() || line.text.back() == '\0')) continue;
    if (line.text.size() == limits::kLineBytes) {
      throw InputError(place_in(source_, number_), "longer than " + format_bytes(limits::kLineBytes));
    }
    line.text += static_cast<char>(c);
  }
  // Inside a line, NUL bytes become a sign that spoils a number, so that the digits around them are never misread.
  if (line.text.ends_with('\0')) line.text.pop_back();
  if (allows_nul_) std::ranges::replace(line.text, '\0', '_');
  after_return_ = c == '\r';
  line.has_end = c != kEnd;
  // On any line, since files get concatenated.
  if (line.text.starts_with(kByteOrderMark)) line.text.erase(0, kByteOrderMark.size());
  return true;
}

void LineReader::put_back(std::vector<Line> lines) {
  waiting_.insert(waiting_.begin(), std::make_move_iterator(lines.begin()), std::make_move_iterator(lines.end()));
}

}  // namespace tilingcalc
