#include "tilingcalc/input/csv_reader.hpp"

#include <csv.h>

#include <algorithm>
#include <optional>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostTitleLines = 50;

bool is_blank(std::string_view line) { return line.find_first_not_of(" \t,;\"") == std::string_view::npos; }

bool is_filled(const std::string& cell) { return !cell.empty(); }

// A spreadsheet pads a comment with separators, and may quote it. `#1` with empty cells after it is a row's name.
bool is_comment_cell(const std::vector<std::string>& cells) {
  const std::string& first = cells.front();
  return first.starts_with('#') && std::ranges::count_if(cells, is_filled) == 1 &&
         !(cells.size() > 1 && is_digit(first[1]));
}

}  // namespace

class CsvReader::Parser {
 public:
  enum class State : uint8_t { row_ended, in_quotes, broken };

  explicit Parser(char separator) {
    csv_init(&state_, CSV_REPALL_NL);
    csv_set_delim(&state_, static_cast<unsigned char>(separator));
    csv_set_space_func(&state_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  ~Parser() { csv_free(&state_); }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  // Adds the cells of a line. A misplaced quote is text, unless `strict`.
  State feed(std::string_view line, std::vector<std::string>& cells, bool strict = false) {
    cells_ = &cells;
    ended_ = false;
    csv_set_opts(&state_, CSV_REPALL_NL | (strict ? CSV_STRICT : 0));
    if (!parse(line) || !parse("\n")) return State::broken;
    return ended_ ? State::row_ended : State::in_quotes;
  }

 private:
  bool parse(std::string_view text) {
    const auto end_cell = [](void* cell, size_t size, void* self) {
      static_cast<Parser*>(self)->cells_->emplace_back(trim({static_cast<const char*>(cell), size}));
    };
    const auto end_row = [](int, void* self) { static_cast<Parser*>(self)->ended_ = true; };
    return csv_parse(&state_, text.data(), text.size(), end_cell, end_row, this) == text.size();
  }

  csv_parser state_{};
  std::vector<std::string>* cells_ = nullptr;
  bool ended_ = false;
};

CsvReader::CsvReader(std::istream& input, std::string source,
                     const std::function<bool(std::string_view)>& is_known_column)
    : lines_(input, std::move(source)) {
  std::ptrdiff_t most_known = 0;
  std::deque<Line> below_header;
  bool empty = true;
  std::optional<Line> undecodable;
  int64_t comments = 0;
  for (Line line; lines_.next(line);) {
    if (is_comment_line(line.text)) {
      ++comments;
      if (most_known == 0) continue;
      below_header.push_back(line);
      if (std::ssize(below_header) < kMostTitleLines) continue;
      break;
    }
    const bool may_be_title = line.number - comments < kMostTitleLines;
    if (is_blank(line.text) && may_be_title) continue;
    empty = false;
    if (!undecodable && !is_utf8(line.text)) undecodable = line;
    below_header.push_back(line);
    for (const char separator : {',', ';', '\t'}) {
      std::vector<std::string> cells;
      Parser(separator).feed(line.text, cells);
      if (cells.size() > limits::kObjectKeys) {
        throw InputError(place_in(lines_.source(), line.number),
                         "more than " + std::to_string(limits::kObjectKeys) + " columns");
      }
      const std::ptrdiff_t known = std::ranges::count_if(cells, is_known_column);
      if (known <= most_known) continue;
      most_known = known;
      header_ = std::move(cells);
      header_line_ = line.number;
      separator_ = separator;
      below_header.clear();
    }
    // A title may hold a known name or two, so a header counts only once the next line has not done better.
    if ((most_known > 1 && !below_header.empty()) || !may_be_title) break;
  }
  if (most_known == 0) {
    if (undecodable) expect_utf8(undecodable->text, lines_.source(), undecodable->number);
    throw InputError(lines_.source(), empty ? "it is empty" : "no header row with known column names was found");
  }
  for (const std::string& name : header_) expect_utf8(name, lines_.source(), header_line_);
  lines_.put_back(std::move(below_header));
  parser_ = std::make_unique<Parser>(separator_);
}

CsvReader::~CsvReader() = default;

// Strictly, or a stray quote would swallow every row up to the next quoted cell.
void CsvReader::finish_quoted_row(CsvRow& row) {
  std::deque<Line> taken;
  auto state = Parser::State::in_quotes;
  for (size_t bytes = 0; state == Parser::State::in_quotes && bytes <= limits::kLineBytes && lines_.next(line_);) {
    state = parser_->feed(line_.text, row.cells, /*strict=*/true);
    bytes += line_.text.size() + sizeof(Line);
    taken.push_back(line_);
  }
  if (state == Parser::State::row_ended) {
    for (const Line& line : taken) expect_utf8(line.text, lines_.source(), line.number);
    return;
  }
  lines_.put_back(std::move(taken));
  parser_ = std::make_unique<Parser>(separator_);
  throw UnclosedQuote(place_in(lines_.source(), row.line));
}

// Prose has commas too, so it takes a cell that is a number, or as many cells as the header has and some digits.
bool CsvReader::looks_like_row(std::string_view comment) const {
  std::vector<std::string> cells;
  Parser(separator_).feed(trim(comment).substr(1), cells);
  if (std::ranges::count_if(cells, is_filled) < std::min<std::ptrdiff_t>(2, std::ssize(header_))) return false;
  const auto is_number = [](const std::string& cell) { return !cell.empty() && std::ranges::all_of(cell, is_digit); };
  return std::ranges::any_of(cells, is_number) ||
         (cells.size() == header_.size() && std::ranges::any_of(comment, is_digit));
}

bool CsvReader::next(CsvRow& row) {
  while (lines_.next(line_)) {
    if (is_comment_line(line_.text)) {
      commented_rows_ += looks_like_row(line_.text) ? 1 : 0;
      continue;
    }
    row.line = line_.number;
    row.cells.clear();
    const bool is_text = is_utf8(line_.text);
    if (parser_->feed(line_.text, row.cells) != Parser::State::row_ended) finish_quoted_row(row);
    row.has_end = line_.has_end;
    if (std::ranges::none_of(row.cells, is_filled) || is_comment_cell(row.cells) || row.cells == header_) continue;
    if (!is_text) throw InputError(place_in(lines_.source(), row.line), undecodable_message());
    return true;
  }
  return false;
}

}  // namespace tilingcalc
