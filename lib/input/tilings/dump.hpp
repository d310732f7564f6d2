// Tiling data written as text: decimal or 0x numbers with any punctuation, plain hex, or a C-escaped string. A list
// of numbers does not say how wide they are, so it has several readings, and locate.hpp takes the one that holds a
// TCubeTiling.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct Dump {
  // Little-endian bytes, the likeliest reading first. Empty when the text is no dump.
  std::vector<std::string> readings;
  // For text that is nearly a dump, this says what is wrong with it.
  std::string fault;
};

Dump decode_dump(std::string_view text);

}  // namespace tilingcalc
