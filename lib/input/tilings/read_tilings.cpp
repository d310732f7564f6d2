#include "tilingcalc/input/tilings/read_tilings.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/peeked_stream.hpp"
#include "tilingcalc/input/tilings/slots.hpp"

namespace tilingcalc {
namespace {

// As far down as a table's header may be.
constexpr size_t kLinesSeen = 50;
constexpr size_t kLongestHeader = size_t{64} << 10;

// Numbers in brackets or braces are a dump, and a log's lines begin with a bracket too.
bool opens_json(std::string_view text) {
  if (text.starts_with('[')) {
    text = trim(text.substr(1));
    if (text.starts_with(']')) return true;
  }
  if (!text.starts_with('{')) return false;
  text = trim(text.substr(1));
  return text.empty() || text.starts_with('"') || text.starts_with('}') || text.starts_with('/');
}

bool is_header(std::string_view line) {
  return line.size() < kLongestHeader && std::ranges::any_of(std::string_view(",;\t"), [&](char separator) {
           return std::ranges::count_if(split(line, separator), [](std::string_view cell) {
                    cell = trim(cell);
                    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
                      cell = cell.substr(1, cell.size() - 2);
                    return is_record_name(cell);
                  }) >= 2;
         });
}

auto reader_for(PeekedStream& input) {
  std::string start;
  for (size_t i = 0, kept = 0; i < kLinesSeen; ++i) {
    const std::string line = input.peek_line(i);
    if (line.find('\0') != std::string::npos || line.find('\xff') != std::string::npos) return read_raw_tilings;
    if (line.empty()) break;
    if (line.starts_with("//")) continue;
    // Our table lists some fields with commas, as a header would.
    if (line.find("The rest  ") != std::string::npos) return read_text_tilings;
    // Three lines reach the first key of an indented list of objects.
    if (++kept <= 3) start += line.substr(0, 80);
    if (kept == 3 && opens_json(start)) return read_json_tilings;
    if (!opens_json(start) && is_header(line)) return read_csv_tilings;
  }
  return opens_json(start) ? read_json_tilings : read_text_tilings;
}

}  // namespace

void read_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  PeekedStream stream(input);
  if (stream.peek_line(0).empty()) throw InputError(source, "it is empty");
  reader_for(stream)(stream, source, offset, take);
}

}  // namespace tilingcalc
