// C++ cut into tokens, as far as finding assignments needs it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct CppToken {
  enum class Kind : uint8_t { word, sign, quoted, comment, directive };

  Kind kind = Kind::sign;
  // A view into the source. A word is a name or a number; a comment comes without its slashes.
  std::string_view text;
  int64_t line = 0;
};

// Any text gives tokens. Block comments are left out.
std::vector<CppToken> cpp_tokens(std::string_view source);

}  // namespace tilingcalc
