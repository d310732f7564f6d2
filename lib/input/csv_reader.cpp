#include "tilingcalc/input/csv_reader.hpp"

#include <csv.h>

#include <algorithm>
#include <istream>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostTitleLines = 50;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

class CsvReader::Parser {
 public:
  explicit Parser(char separator) {
    csv_init(&state_, CSV_REPALL_NL);
    csv_set_delim(&state_, static_cast<unsigned char>(separator));
    csv_set_space_func(&state_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  ~Parser() { csv_free(&state_); }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  // Adds the cells of a line, which ends in a line feed. False when a quoted cell goes on in the next.
  bool feed(std::string_view line, std::vector<std::string>& cells) {
    cells_ = &cells;
    ended_ = false;
    const auto cell = [](void* text, size_t size, void* self) {
      static_cast<Parser*>(self)->cells_->emplace_back(trim({static_cast<const char*>(text), size}));
    };
    csv_parse(
        &state_, line.data(), line.size(), cell, [](int, void* self) { static_cast<Parser*>(self)->ended_ = true; },
        this);
    return ended_;
  }

 private:
  csv_parser state_{};
  std::vector<std::string>* cells_ = nullptr;
  bool ended_ = false;
};

CsvReader::CsvReader(std::istream& input, std::string source,
                     const std::function<bool(std::string_view)>& is_known_column)
    : input_(input), source_(std::move(source)), buffer_(limits::kLineBytes + 1) {
  for (std::string line; !parser_ && line_ < kMostTitleLines && read_line(line);) {
    // One known name alone could be a word in a title.
    std::ptrdiff_t most_known = 1;
    for (const char separator : {',', ';', '\t'}) {
      std::vector<std::string> cells;
      Parser(separator).feed(line, cells);
      const std::ptrdiff_t known = std::ranges::count_if(cells, is_known_column);
      if (known <= most_known) continue;
      most_known = known;
      header_ = std::move(cells);
      parser_ = std::make_unique<Parser>(separator);
    }
  }
  if (!parser_) throw InputError(source_, "no header row with known column names was found");
}

CsvReader::~CsvReader() = default;

bool CsvReader::read_line(std::string& line) {
  input_.getline(buffer_.data(), std::ssize(buffer_));
  if (input_.gcount() == 0) return false;
  ++line_;
  if (input_.fail()) throw InputError(place_in(source_, line_), "longer than " + format_bytes(limits::kLineBytes));
  line.assign(buffer_.data(), input_.gcount() - (input_.eof() ? 0 : 1));
  if (line_ == 1 && line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  if (line.ends_with('\r')) line.pop_back();
  line += '\n';
  return true;
}

bool CsvReader::next(CsvRow& row) {
  for (std::string line; read_line(line);) {
    row.line = line_;
    row.cells.clear();
    for (size_t bytes = line.size(); !parser_->feed(line, row.cells); bytes += line.size()) {
      if (bytes > limits::kLineBytes || !read_line(line))
        throw InputError(place_in(source_, row.line), "a quote is never closed");
    }
    if (!std::ranges::all_of(row.cells, &std::string::empty)) return true;
  }
  return false;
}

}  // namespace tilingcalc
