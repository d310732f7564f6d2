#include "tilingcalc/input/peeked_stream.hpp"

#include <algorithm>
#include <cstdio>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

PeekedStream::PeekedStream(std::istream& input) : std::istream(this), input_(*input.rdbuf()) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  while (held_.size() < kByteOrderMark.size() && take_more()) continue;
  if (held_.starts_with(kByteOrderMark)) held_.erase(0, kByteOrderMark.size());
  setg(held_.data(), held_.data(), held_.data() + held_.size());
  exceptions(badbit);
}

// Takes what has arrived, and waits only when that is nothing.
bool PeekedStream::take_more() {
  if (input_.sgetc() == EOF) return false;
  const std::streamsize count = std::clamp<std::streamsize>(input_.in_avail(), 1, 4096);
  held_.resize(held_.size() + count);
  input_.sgetn(&held_[held_.size() - count], count);
  setg(held_.data(), held_.data(), held_.data() + held_.size());
  return true;
}

std::string PeekedStream::peek_line(size_t index) {
  for (size_t start = 0, stop = 0;; ++stop) {
    const bool last = stop == held_.size() && (stop >= limits::kLineBytes || !take_more());
    if (!last && held_[stop] != '\n' && held_[stop] != '\r') continue;
    const std::string_view line = trim(std::string_view(held_).substr(start, stop - start));
    if (!line.empty() && index-- == 0) return std::string(line);
    if (last) return "";
    start = stop;
  }
}

int PeekedStream::underflow() {
  held_.clear();
  setg(nullptr, nullptr, nullptr);
  return take_more() ? static_cast<unsigned char>(held_[0]) : EOF;
}

}  // namespace tilingcalc
