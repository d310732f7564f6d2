#include "tilingcalc/report/ship/cpp_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kLongestIdentifier = 200;

// The keywords, the macros that standard headers and compilers define, and the names that the header itself uses.
constexpr std::string_view kTakenNames =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield"
    " compl concept const const_cast consteval constexpr constinit continue decltype default delete do double"
    " dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace"
    " new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true"
    " try typedef typeid typename typeof union unsigned using virtual void volatile while xor xor_eq"
    " main std assert errno offsetof stdin stdout stderr NULL EOF linux unix i386 Tiling AscendC ";

bool is_taken(const std::string& name) {
  const bool is_limit_macro =
      name == upper_case(name) && std::ranges::any_of(std::array{"_MAX", "_MIN", "_C", "_WIDTH"},
                                                      [&](const char* end) { return name.ends_with(end); });
  return kTakenNames.find(" " + name + " ") != std::string_view::npos || name.ends_with("_t") || is_limit_macro ||
         lower_case(name).starts_with("tilingcalc");
}

// FNV-1a, which is the same on every machine.
uint64_t content_hash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::string identifier_from(std::string_view name) {
  // Leading and doubled underscores are reserved.
  std::string made;
  for (const char c : name) {
    if (is_in_name(c) && c != '_') {
      made += c;
    } else if (!made.empty() && made.back() != '_') {
      made += '_';
    }
  }
  if (made.ends_with('_')) made.pop_back();
  if (!made.empty() && is_digit(made.front())) made.insert(0, "matmul_");
  const char* fault = made.empty()                       ? "it has no ASCII letter or digit"
                      : made.size() > kLongestIdentifier ? "it is too long"
                      : is_taken(made)                   ? "C++ or the header has a use for that word"
                                                         : nullptr;
  if (fault != nullptr) throw InputError(fmt::format("{} cannot name a function: {}", in_quotes(name), fault));
  return made;
}

// Octal escapes are safe for every byte, and keep a `??` from becoming a trigraph.
std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\' || c == '?') literal += '\\';
    literal += byte >= ' ' && byte <= '~' ? std::string(1, c) : fmt::format("\\{:03o}", byte);
  }
  return literal + '"';
}

std::string comment_line(std::string_view text) {
  std::string line = "// " + printable(text);
  line.erase(line.find_last_not_of(' ') + 1);
  // A backslash, or the trigraph for one, would join the next line to this.
  if (line.ends_with('\\') || line.ends_with("?/")) line += '.';
  return line + "\n";
}

std::string shell_words(std::span<const std::string> words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char c) {
      return is_in_name(c) || std::string_view("-+=:,./%@").find(c) != std::string_view::npos;
    });
    std::string inner;
    for (const char c : word) inner += c == '\'' ? std::string("'\\''") : std::string(1, c);
    quoted.push_back(is_plain ? word : "'" + inner + "'");
  }
  return join(quoted, " ");
}

// The marks for the linter are in two parts, lest it take them for this file's.
std::string guarded(const std::string& preamble, const std::string& body) {
  return fmt::format(
      "// clang-format off\n// NOLINT"
      "BEGIN\n#ifndef TILINGCALC_{0:016X}_H\n#define TILINGCALC_{0:016X}_H\n\n{1}inline namespace tilingcalc_{0:016x} "
      "{{\n"
      "{2}\n}}  // inline namespace\n\n#endif\n// NOLINT"
      "END\n// clang-format on\n",
      content_hash(body), preamble, body);
}

}  // namespace tilingcalc
