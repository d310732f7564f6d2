// Laying out text for a terminal, or as Markdown.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

// Colours text, or leaves it alone.
struct Style {
  bool colour = false;

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string red(std::string_view text) const { return paint("1;31", text); }
  std::string yellow(std::string_view text) const { return paint("1;33", text); }
  std::string paint(std::string_view code, std::string_view text) const;
};

using TextRows = std::vector<std::vector<std::string>>;

// Gives indented lines of columns two spaces apart. `alignment` has an 'l' or 'r' for each column, and 'l' for the
// rest. A row's last cell may overhang. Cells are made printable, so they cannot be coloured.
std::string align_columns(const TextRows& rows, std::string_view alignment = "");

// Gives "[#####...............]", which is full for any fraction above 1.
std::string bar(double fraction, size_t width = 20);

// Puts each line, made printable, behind `start`.
std::string indented(std::span<const std::string> lines, std::string_view start = "  ");

// Gives a blank line, any title and the lines, or nothing when there are no lines.
std::string titled(std::string_view title, const std::string& lines, Style style = {});

// Escapes a user's text so that it stays text, also in a table's cell.
std::string markdown_text(std::string_view text);

}  // namespace tilingcalc
