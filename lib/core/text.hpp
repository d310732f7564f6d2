// Cutting and joining text, and making a user's text safe to show.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Of ASCII letters only, whatever the locale.
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
// A letter, a digit or an underscore.
constexpr bool is_in_name(char c) { return is_digit(c) || c == '_' || (lower_case(c) >= 'a' && lower_case(c) <= 'z'); }

// Gives the text that `text_of` makes of each item.
template <typename Items, typename TextOf>
std::vector<std::string> texts_of(const Items& items, TextOf text_of) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.emplace_back(std::invoke(text_of, item));
  return texts;
}

std::string join(std::span<const std::string> parts, std::string_view separator = ", ");
// "a, b or c".
std::string join_or(std::span<const std::string> parts);
// "a, b, ...", when there are more than `most`.
std::string join_first(std::span<const std::string> parts, size_t most);

// With control characters escaped, so that it cannot steer a terminal or break a line.
std::string printable(std::string_view text);
// The columns that it takes on a terminal, where a Chinese character takes two.
size_t display_width(std::string_view text);

// For a message: printable, in quotes, and cut short when long.
std::string in_quotes(std::string_view text);

}  // namespace tilingcalc
