#include "tilingcalc/report/markdown.hpp"

#include <cctype>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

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
