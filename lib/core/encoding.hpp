// Text in a user's encoding becomes UTF-8, by iconv. Nothing is detected: the encoding is named, or it is UTF-8.
#pragma once

#include <iconv.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace tilingcalc {

// How every message about undecodable input ends.
inline constexpr std::string_view kEncodingAdvice =
    "text is read as UTF-8 unless --encoding names another, such as gbk or utf-16";

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Stands for bytes that are no text in their encoding. It is not valid UTF-8 either, so a reader refuses the line if it
// uses it, and is not harmed if it skips it.
inline constexpr char kUndecodable = '\xfe';

class Decoder {
 public:
  // Throws InputError when iconv knows no such encoding.
  explicit Decoder(const std::string& encoding);
  ~Decoder();
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // A character may be split between two calls, unless `is_last`.
  std::string decode(std::string_view bytes, bool is_last);

 private:
  iconv_t converter_;
  // The bytes in one code unit: 2 for UTF-16.
  size_t unit_ = 1;
  std::string unfinished_;
};

bool is_utf8(std::string_view text);
// What to say of text that is not.
std::string undecodable_message();
// Throws InputError with the first line that is not UTF-8. The text begins on `line`.
void expect_utf8(std::string_view text, std::string_view source, int64_t line = 1);

}  // namespace tilingcalc
