#include "tilingcalc/input/csv_reader.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/core/value.hpp"

namespace tilingcalc {
namespace {

bool is_blank(std::string_view line) { return line.find_first_not_of(" \t,;\"") == std::string_view::npos; }

bool is_filled(const std::string& cell) { return !cell.empty(); }

// A spreadsheet pads a comment with separators, and may quote it. `#1` with empty cells after it is a row's name.
bool is_comment_cell(const std::vector<std::string>& cells) {
  const std::string& first = cells.front();
  return first.starts_with('#') && std::ranges::count_if(cells, is_filled) == 1 &&
         !(cells.size() > 1 && is_digit(first[1]));
}

// Markdown has no quotes. Its outer bars are optional, and a cell may be set in bold or as code.
void add_markdown_cells(std::string_view line, std::vector<std::string>& cells) {
  line = trim(line);
  line.remove_prefix(line.starts_with('|') ? 1 : 0);
  line.remove_suffix(line.ends_with('|') && !line.ends_with("\\|") ? 1 : 0);
  std::string cell;
  for (const std::string_view part : split(line, '|')) {
    if (cell.append(part).ends_with('\\')) {
      cell.back() = '|';
      continue;
    }
    std::string_view text = trim(cell);
    while (text.size() > 2 && text.front() == text.back() && (text.front() == '*' || text.front() == '`'))
      text = text.substr(1, text.size() - 2);
    cells.emplace_back(text);
    cell.clear();
  }
}

// Tells whether `sign` parts the digits into thousands, as in 1,048,576.
bool parts_thousands(std::string_view whole, char sign) {
  const std::vector<std::string_view> groups = split(whole, sign);
  const auto is_group = [](std::string_view group) {
    return group.size() == 3 && std::ranges::all_of(group, is_digit);
  };
  return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::ranges::all_of(groups[0], is_digit) && std::all_of(groups.begin() + 1, groups.end(), is_group);
}

// Gives the decimal sign of a number such as 12,5 or 1.234,5, and 0 where the cell does not show one for sure.
char decimal_sign_in(std::string_view cell) {
  const size_t at = cell.find_last_of(".,");
  if (at == std::string_view::npos || at == 0 || parts_thousands(cell, cell[at])) return 0;
  const std::string_view whole = cell.substr(0, at), rest = cell.substr(at + 1);
  const bool has_whole =
      std::ranges::all_of(whole, is_digit) || std::ranges::any_of(std::string_view(",.' "), [&](char sign) {
        return sign != cell[at] && parts_thousands(whole, sign);
      });
  return has_whole && !rest.empty() && rest.find_first_not_of("0123456789eE+-") == std::string_view::npos ? cell[at]
                                                                                                          : '\0';
}

// Adds the cells of the row that begins on `line`, and tells whether its quotes are closed. Until they are, the lines
// of `rest` belong to it, and `line` becomes the last of them.
bool add_cells(Line& line, char separator, std::vector<std::string>& cells, LineReader* rest = nullptr) {
  if (separator == '|') {
    add_markdown_cells(line.text, cells);
    return true;
  }
  struct Row {
    std::vector<std::string>& cells;
    bool has_ended = false;
  } row{cells};
  const auto end_cell = [](void* cell, size_t size, void* state) {
    static_cast<Row*>(state)->cells.emplace_back(trim({static_cast<const char*>(cell), size}));
  };
  const auto end_row = [](int, void* state) { static_cast<Row*>(state)->has_ended = true; };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const auto parse = [&](std::string_view text) {
    return csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &row) == text.size();
  };

  std::vector<Line> taken;
  for (size_t bytes = 0; parse(line.text) && parse("\n") && !row.has_ended;) {
    if (rest == nullptr || bytes > limits::kLineBytes || !rest->next(line)) break;
    // Only on the first line is a misplaced quote text, or it would swallow every row up to the next quoted cell.
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT);
    bytes += taken.emplace_back(line).text.size() + sizeof(Line);
  }
  if (row.has_ended) {
    for (const Line& later : taken) expect_utf8(later.text, rest->source(), later.number);
  } else if (rest != nullptr) {
    rest->put_back(std::move(taken));
  }
  return row.has_ended;
}

}  // namespace

std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells;
  Line alone{.text = std::string(line)};
  add_cells(alone, separator, cells);
  return cells;
}

bool is_markdown_rule(std::string_view line) {
  return line.find('-') != std::string_view::npos && line.find('|') != std::string_view::npos &&
         line.find_first_not_of("|-:+ \t") == std::string_view::npos;
}

CsvReader::CsvReader(std::istream& input, std::string source,
                     const std::function<bool(std::string_view)>& is_known_column)
    : lines_(input, std::move(source)) {
  std::ptrdiff_t most_known = 0;
  std::vector<Line> below_header;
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
    for (const char separator : kSeparators) {
      std::vector<std::string> cells = cells_of(line.text, separator);
      expect_at_most(cells.size(), limits::kObjectKeys, "columns", place_in(lines_.source(), line.number));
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
  // We write points, whatever the separator.
  if (separator_ == ',' || separator_ == '|' || find("schema")) decimal_sign_ = '.';
}

std::optional<size_t> CsvReader::find(std::span<const std::string_view> names) const {
  for (const std::string_view name : names) {
    for (size_t column = 0; column < header_.size(); ++column) {
      if (!name.empty() && same_name(header_[column], name)) return column;
    }
  }
  return std::nullopt;
}

// Prose has commas too, so it takes a cell that is a number, or as many cells as the header has and some digits.
bool CsvReader::looks_like_row(std::string_view comment) const {
  const std::vector<std::string> cells = cells_of(trim(comment).substr(1), separator_);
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
    // Prose may follow a Markdown table.
    if (separator_ == '|' && (is_markdown_rule(line_.text) || line_.text.find('|') == std::string::npos)) continue;
    row.line = line_.number;
    row.cells.clear();
    row.error.clear();
    const bool is_text = is_utf8(line_.text);
    if (!add_cells(line_, separator_, row.cells, &lines_)) {
      row.error = "a quote is never closed; is the row cut short?";
    } else if (std::ranges::none_of(row.cells, is_filled) || is_comment_cell(row.cells) || row.cells == header_) {
      continue;
    }
    if (!is_text) throw InputError(place_in(lines_.source(), row.line), undecodable_message());
    row.has_end = line_.has_end;
    row.written = row.cells.size();
    while (row.cells.size() > header_.size() && row.cells.back().empty()) row.cells.pop_back();
    if (row.error.empty() && row.cells.size() > header_.size()) {
      row.error = fmt::format("{} cells under a header of {}; a cell that holds the separator needs quotes",
                              row.cells.size(), header_.size());
    }
    row.cells.resize(header_.size());
    if (separator_ == ';' || separator_ == '\t') learn_decimal_sign(row);
    return true;
  }
  return false;
}

// One decimal comma outweighs any points, since those may be in a version number or a date.
void CsvReader::learn_decimal_sign(const CsvRow& row) {
  for (size_t i = 0; i < row.cells.size() && decimal_sign_ != ','; ++i) {
    // A shape such as 64,32 is no number.
    const char sign = decimal_sign_in(row.cells[i]);
    if (sign != 0 && fold(header_[i]).find("shape") == std::string::npos) decimal_sign_ = sign;
  }
}

std::string CsvReader::plain_number(std::string cell, bool is_whole) const {
  if (std::ranges::all_of(cell, is_digit)) return cell;
  std::string plain = cell;
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    for (size_t at = 0; (at = plain.find(space)) != std::string::npos;) plain.replace(at, space.size(), " ");
  }
  char decimal = decimal_sign_in(plain);
  const size_t first = plain.find_first_not_of("0123456789");
  if (decimal == 0 && !parts_thousands(plain, plain[first])) return cell;
  if (decimal == 0 && plain.size() == first + 4 && (plain[first] == '.' || plain[first] == ',')) {
    // One sign with three digits after it may be either kind. Spreadsheets part cells by semicolons where the comma is
    // the decimal sign.
    const char usual = decimal_sign_ != 0 ? decimal_sign_ : separator_ == ';' ? ',' : '.';
    if (plain[first] == usual && !is_whole) {
      decimal = usual;
    } else if (plain[first] != ',' || usual != '.' || (decimal_sign_ == 0 && !is_whole)) {
      throw InputError(
          fmt::format("{} is ambiguous, since '{}' may part thousands or begin decimals; write {}{} for the first",
                      in_quotes(cell), plain[first], plain.substr(0, first), plain.substr(first + 1)));
    }
  }
  const size_t end = decimal != 0 ? plain.rfind(decimal) : plain.size();
  if (std::string_view(",.' ").find(plain[first]) == std::string_view::npos) return cell;
  std::string whole = plain.substr(0, end);
  std::erase_if(whole, [](char c) { return !is_digit(c); });
  return decimal != 0 ? whole + "." + plain.substr(end + 1) : whole;
}

std::optional<double> CsvReader::measurement(const std::string& cell) const {
  if (cell.empty() || same_name(cell, "N/A")) return std::nullopt;
  const double number = Value(plain_number(cell)).as_real();
  if (number < 0) throw InputError(in_quotes(cell) + " is negative");
  return number;
}

}  // namespace tilingcalc
