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

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/input/line_reader.hpp"

namespace tilingcalc {

struct CsvRow {
  int64_t line = 0;                // where it begins
  std::vector<std::string> cells;  // trimmed
  bool has_end = true;             // without a line end, the file may be cut short here
};

// The reader can go on after this error, from the line after the row's first.
class UnclosedQuote : public InputError {
 public:
  static constexpr std::string_view kCause = "a quote is never closed";
  explicit UnclosedQuote(std::string_view place) : InputError(place, kCause) {}
};

class CsvReader {
 public:
  // Throws InputError when none of the first lines names a known column.
  CsvReader(std::istream& input, std::string source, const std::function<bool(std::string_view)>& is_known_column);
  ~CsvReader();

  const std::vector<std::string>& header() const { return header_; }
  char separator() const { return separator_; }
  int64_t header_line() const { return header_line_; }
  // The comments so far, below the header, that look like rows.
  int64_t commented_rows() const { return commented_rows_; }

  // The next row that is not blank, a `#` comment or the header again; false at the end. Throws UnclosedQuote, or
  // InputError for a line that is too long or is not UTF-8.
  bool next(CsvRow& row);

 private:
  class Parser;

  void finish_quoted_row(CsvRow& row);
  bool looks_like_row(std::string_view comment) const;

  LineReader lines_;
  Line line_;
  char separator_ = ',';
  std::unique_ptr<Parser> parser_;
  std::vector<std::string> header_;
  int64_t header_line_ = 0, commented_rows_ = 0;
};

}  // namespace tilingcalc
