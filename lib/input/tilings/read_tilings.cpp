#include "tilingcalc/input/tilings/read_tilings.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/line_reader.hpp"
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

// It takes two names of the record's, or the time's alone, as --fields may write it.
bool is_header(std::string_view line) {
  return line.size() < kLongestHeader && std::ranges::any_of(std::string_view(",;\t"), [&](char separator) {
           int names = 0;
           for (std::string_view cell : split(line, separator)) {
             cell = trim(cell);
             if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') cell = cell.substr(1, cell.size() - 2);
             names += is_time_name(cell) ? 2 : is_record_name(cell) ? 1 : 0;
           }
           return names >= 2;
         });
}

enum class FileForm : uint8_t { raw, json, csv, text };

FileForm form_of(PeekedStream& input) {
  std::string start;
  for (size_t i = 0, kept = 0; i < kLinesSeen; ++i) {
    const std::string line = input.peek_line(i);
    if (line.empty()) break;
    // A tiling holds zero bytes unless it was never written. Any other stray byte may be a log's.
    if (line.find('\0') != std::string::npos || (i == 0 && line.starts_with("\xff\xff\xff\xff"))) return FileForm::raw;
    if (line.starts_with("//") || is_comment_line(line)) continue;
    // Our table lists some fields with commas, as a header would.
    if (line.find("The rest  ") != std::string::npos) return FileForm::text;
    // Three lines reach the first key of an indented list of objects.
    if (++kept <= 3) start += line.substr(0, 80);
    if (kept == 3 && opens_json(start)) return FileForm::json;
    if (!opens_json(start) && is_header(line)) return FileForm::csv;
  }
  return opens_json(start) ? FileForm::json : FileForm::text;
}

}  // namespace

int64_t read_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take) {
  PeekedStream stream(input);
  if (stream.peek_line(0).empty()) throw InputError(source, "it is empty");
  switch (form_of(stream)) {
    case FileForm::csv: return read_csv_tilings(stream, source, offset, take);
    case FileForm::raw: read_raw_tilings(stream, source, offset, take); break;
    case FileForm::json: read_json_tilings(stream, source, offset, take); break;
    case FileForm::text: read_text_tilings(stream, source, offset, take); break;
  }
  return 0;
}

std::string commented_rows_text(const std::string& source, int64_t count) {
  return source + ": skipped " + std::to_string(count) + (count == 1 ? " row that is" : " rows that are") +
         " commented out";
}

}  // namespace tilingcalc
