// Where results and messages go: results to stdout or --out, all else to stderr.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/core/status.hpp"
#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

struct OutputOptions {
  std::string format = "table";
  std::string path;  // empty for stdout
  // The command prints whole results, and so may replace an input that holds the same in the same format.
  bool may_refresh = false;
  // The command prints the tilings that it read, where others put their own in their place.
  bool keeps_tilings = false;
  bool is_format_given = false;
  // An input of which the output keeps everything, and which it may therefore replace.
  std::string completed_input;

  bool is_stdout() const { return path.empty() || path == "-"; }
  bool is_terminal() const;
  Style style() const;
  void refuse_bytes_on_terminal() const;
};

// Both throw when the text cannot be written. A file is written whole or not at all.
void write_stdout(std::string_view text);
void write_output(const OutputOptions& output, std::string_view text);

// Prints one line on stderr.
void print_diagnostic(std::string_view message);
// Prints the first few of these warnings, and the number of the rest.
void warn_of_rows(const std::vector<std::string>& warnings);

// Prints the records, or the command's own `text` about them, and returns the worst status. Errors that the user would
// not otherwise see go to stderr too.
Status print_records(const OutputOptions& output, std::span<const Record> records, std::string text = "");

// Prints one tiling with what the review found beside its record, such as our own choice.
Status print_checked(const OutputOptions& output, const Checked& checked);

}  // namespace tilingcalc
