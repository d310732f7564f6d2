#include "tilingcalc/core/hex.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

std::string to_hex(std::string_view bytes) {
  std::string digits;
  for (const char byte : bytes) digits += fmt::format("{:02x}", static_cast<uint8_t>(byte));
  return digits;
}

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (size_t at = 0; at < digits.size(); at += 2) {
    const std::string_view pair = digits.substr(at, 2);
    uint8_t byte = 0;
    if (pair.size() != 2 || !spells(pair, byte, 16))
      throw InputError(in_quotes(pair) + " is not a byte in hexadecimal");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace tilingcalc
