#include "tilingcalc/input/tilings/cpp_tokens.hpp"

#include <algorithm>
#include <utility>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Kind = CppToken::Kind;

size_t word_size(std::string_view rest) {
  const bool is_number = is_digit(rest[0]);
  size_t size = 1;
  while (size < rest.size() && (is_in_name(rest[size]) || (is_number && (rest[size] == '\'' || rest[size] == '.'))))
    ++size;
  return size;
}

// One that is never closed ends with its line.
size_t quoted_size(std::string_view rest) {
  size_t size = 1;
  while (size < rest.size() && rest[size] != rest[0] && rest[size] != '\n') size += rest[size] == '\\' ? 2 : 1;
  return size + 1;
}

size_t sign_size(std::string_view rest) {
  for (const std::string_view sign : {"<<=", ">>=", "->", "::", "++", "--"}) {
    if (rest.starts_with(sign)) return sign.size();
  }
  return rest.substr(1).starts_with('=') && std::string_view("=!<>+-*/%&|^").find(rest[0]) != std::string_view::npos
             ? 2
             : 1;
}

std::pair<Kind, size_t> next_token(std::string_view rest) {
  if (rest.starts_with("//")) return {Kind::comment, rest.find('\n')};
  if (rest.starts_with('#')) return {Kind::directive, rest.find('\n')};
  if (rest[0] == '"' || rest[0] == '\'') return {Kind::quoted, quoted_size(rest)};
  return is_in_name(rest[0]) ? std::pair{Kind::word, word_size(rest)} : std::pair{Kind::sign, sign_size(rest)};
}

}  // namespace

std::vector<CppToken> cpp_tokens(std::string_view source) {
  std::vector<CppToken> tokens;
  for (int64_t line = 1; !source.empty();) {
    std::string_view text = source.substr(0, 1);
    if (source.starts_with("/*")) {
      const size_t end = source.find("*/", 2);
      text = source.substr(0, end == std::string_view::npos ? end : end + 2);
    } else if (!trim(text).empty()) {
      const auto [kind, size] = next_token(source);
      text = source.substr(0, size);
      tokens.push_back({kind, text.substr(kind == Kind::comment ? 2 : 0), line});
    }
    line += std::ranges::count(text, '\n');
    source.remove_prefix(text.size());
  }
  return tokens;
}

}  // namespace tilingcalc
