#include "tilingcalc/report/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

std::string Style::paint(std::string_view code, std::string_view text) const {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string align_columns(const TextRows& rows, std::string_view alignment) {
  const auto is_right = [&](size_t column) { return column < alignment.size() && alignment[column] == 'r'; };
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column) {
      if (column + 1 < row.size() || is_right(column))
        widths[column] = std::max(widths[column], display_width(printable(row[column])));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding(widths[column] - std::min(widths[column], display_width(cell)), ' ');
      line.append("  ").append(is_right(column) ? padding + cell : cell + padding);
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

std::string bar(double fraction, size_t width) {
  const size_t filled = fraction > 0 ? std::max<size_t>(1, std::lround(std::min(fraction, 1.0) * width)) : 0;
  return "[" + std::string(filled, '#') + std::string(width - filled, '.') + "]";
}

std::string indented(std::span<const std::string> lines, std::string_view start) {
  std::string text;
  for (const std::string& line : lines) text.append(start).append(printable(line)).append("\n");
  return text;
}

std::string titled(std::string_view title, const std::string& lines, Style style) {
  return lines.empty() ? "" : "\n" + (title.empty() ? "" : style.bold(title) + "\n") + lines;
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  const std::string plain = printable(text);
  for (size_t i = 0; i < plain.size(); ++i) {
    const char c = plain[i];
    const auto is_word = [&](size_t at) {
      return at < plain.size() && std::isalnum(static_cast<unsigned char>(plain[at])) != 0;
    };
    if (c == '<' || c == '&') {
      escaped += c == '<' ? "&lt;" : "&amp;";
      continue;
    }
    const bool is_markup = c == '_' ? !(i > 0 && is_word(i - 1) && is_word(i + 1))
                                    : std::string_view("\\`*[]|~$@#").find(c) != std::string_view::npos;
    escaped.append(is_markup ? "\\" : "").push_back(c);
  }
  return escaped;
}

}  // namespace tilingcalc
