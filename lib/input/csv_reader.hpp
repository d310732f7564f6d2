// A table as spreadsheets and profilers save it, read row by row. The separator (comma, semicolon or tab) is the one
// under which a line has the most known column names; that line is the header, and lines above it are a title.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct CsvRow {
  int64_t line = 0;                // where it begins
  std::vector<std::string> cells;  // trimmed
};

class CsvReader {
 public:
  // Throws InputError when none of the first lines names a known column.
  CsvReader(std::istream& input, std::string source, const std::function<bool(std::string_view)>& is_known_column);
  ~CsvReader();

  const std::vector<std::string>& header() const { return header_; }

  // The next row that is not blank; false at the end. Throws InputError for an unclosed quote or an overlong row.
  bool next(CsvRow& row);

 private:
  class Parser;

  bool read_line(std::string& line);

  std::istream& input_;
  std::string source_;
  std::vector<char> buffer_;
  std::unique_ptr<Parser> parser_;
  std::vector<std::string> header_;
  int64_t line_ = 0;
};

}  // namespace tilingcalc
