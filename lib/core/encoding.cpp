#include "tilingcalc/core/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

Decoder::Decoder(const std::string& encoding) : converter_(iconv_open("UTF-8", encoding.c_str())) {
  if (reinterpret_cast<intptr_t>(converter_) == -1)
    throw InputError("unknown encoding " + in_quotes(encoding) + "; `iconv -l` lists them");
  // Four zero bytes make as many characters as they hold code units.
  constexpr std::string_view kZeros("\0\0\0\0", 4);
  unit_ = kZeros.size() / std::clamp<size_t>(decode(kZeros, true).size(), 1, kZeros.size());
  iconv(converter_, nullptr, nullptr, nullptr, nullptr);
}

Decoder::~Decoder() { iconv_close(converter_); }

std::string Decoder::decode(std::string_view bytes, bool is_last) {
  std::string text;
  unfinished_ += bytes;
  size_t left = unfinished_.size();
  while (left != 0) {
    std::array<char, 4096> chunk;
    char *in = &unfinished_[unfinished_.size() - left], *out = chunk.data();
    size_t room = chunk.size();
    const int fault = iconv(converter_, &in, &left, &out, &room) == SIZE_MAX ? errno : 0;
    text.append(chunk.data(), out);
    if (fault == EINVAL && !is_last) break;
    if (fault == 0 || fault == E2BIG) continue;
    text += kUndecodable;
    left -= std::min(unit_, left);
  }
  unfinished_.erase(0, unfinished_.size() - left);
  // Text holds no NUL, and decoded bytes must not pass for raw tiling data.
  std::ranges::replace(text, '\0', kUndecodable);
  return text;
}

bool is_utf8(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char c : text) all_bits |= static_cast<unsigned char>(c);
  return all_bits < 0x80 || Decoder("UTF-8").decode(text, true).find(kUndecodable) == std::string::npos;
}

std::string undecodable_message() { return std::string("not valid in its encoding; ").append(kEncodingAdvice); }

void expect_utf8(std::string_view text, std::string_view source, int64_t line) {
  if (is_utf8(text)) return;
  for (const std::string_view part : split(text, '\n')) {
    if (!is_utf8(part)) throw InputError(place_in(source, line), undecodable_message());
    ++line;
  }
}

}  // namespace tilingcalc
