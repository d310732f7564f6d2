// A table as spreadsheets and profilers save it, or as Markdown has it, read row by row. The separator is the one under
// which a line has the most known column names. That line is the header, and the lines above it are a title.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/input/line_reader.hpp"

namespace tilingcalc {

inline constexpr std::string_view kSeparators = ",;\t|";
// How far down a header may be.
inline constexpr int64_t kMostTitleLines = 50;

struct CsvRow {
  // The line on which it begins.
  int64_t line = 0;
  // They are trimmed, and padded to the header's width.
  std::vector<std::string> cells;
  // How many cells the file has here.
  size_t written = 0;
  // Without a line end, the file may be cut short here.
  bool has_end = true;
  // Why the cells cannot be trusted. The next rows can still be read.
  std::string error;
};

// Gives the cells of one line.
std::vector<std::string> cells_of(std::string_view line, char separator);
// Tells whether the line is the rule under a Markdown table's header.
bool is_markdown_rule(std::string_view line);

class CsvReader {
 public:
  // Throws InputError when none of the first lines names a known column.
  CsvReader(std::istream& input, std::string source, const std::function<bool(std::string_view)>& is_known_column);

  const std::vector<std::string>& header() const { return header_; }
  char separator() const { return separator_; }
  int64_t header_line() const { return header_line_; }
  const std::string& source() const { return lines_.source(); }
  // Counts the comments so far, below the header, that look like rows.
  int64_t commented_rows() const { return commented_rows_; }

  // Finds the column with the first of these names that the header has.
  std::optional<size_t> find(std::span<const std::string_view> names) const;
  std::optional<size_t> find(std::string_view name) const { return find({&name, 1}); }

  // Reads the next row that is not blank, a `#` comment or the header again, and gives false at the end. Throws
  // InputError for a line that is too long or is not UTF-8.
  bool next(CsvRow& row);

  // Gives a number without its thousands separators and with a decimal point, and any other cell as it is. Throws
  // InputError where a sign may be either.
  std::string plain_number(std::string cell, bool is_whole = false) const;
  // Reads a time or a count, which an empty cell or N/A lacks. Throws InputError.
  std::optional<double> measurement(const std::string& cell) const;

 private:
  void learn_decimal_sign(const CsvRow& row);
  bool looks_like_row(std::string_view comment) const;

  LineReader lines_;
  Line line_;
  char separator_ = ',';
  // The decimal sign that the rows so far have shown, or 0.
  char decimal_sign_ = 0;
  std::vector<std::string> header_;
  int64_t header_line_ = 0, commented_rows_ = 0;
};

}  // namespace tilingcalc
