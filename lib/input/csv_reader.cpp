#include "tilingcalc/input/csv_reader.hpp"

#include <csv.h>

#include <algorithm>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostTitleLines = 50;

bool is_blank(std::string_view line) { return line.find_first_not_of(" \t,;\"") == std::string_view::npos; }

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
  for (Line line; lines_.next(line);) {
    if (is_blank(line.text) && line.number < kMostTitleLines) continue;
    empty = false;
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
    if ((most_known > 1 && !below_header.empty()) || line.number >= kMostTitleLines) break;
  }
  if (most_known == 0) {
    throw InputError(lines_.source(), empty ? "it is empty" : "no header row with known column names was found");
  }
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
  if (state == Parser::State::row_ended) return;
  lines_.put_back(std::move(taken));
  parser_ = std::make_unique<Parser>(separator_);
  throw UnclosedQuote(place_in(lines_.source(), row.line));
}

bool CsvReader::next(CsvRow& row) {
  while (lines_.next(line_)) {
    row.line = line_.number;
    row.cells.clear();
    if (parser_->feed(line_.text, row.cells) != Parser::State::row_ended) finish_quoted_row(row);
    const auto filled = std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
    const bool is_comment = filled == 1 && row.cells.front().starts_with('#');
    if (filled > 0 && !is_comment && row.cells != header_) return true;
  }
  return false;
}

}  // namespace tilingcalc
