#include "tilingcalc/core/encoding.hpp"

#include "support/catch.hpp"

using namespace tilingcalc;
using namespace std::string_view_literals;

TEST_CASE("text decodes alike wherever it is split") {
  for (const auto& [encoding, bytes] : {std::pair{"gbk", "a\xb2\xe3\n"sv},
                                        {"utf-16", "\xff\xfe\x61\0\x42\x5c\n\0"sv},
                                        {"utf-16", "\xfe\xff\0\x61\x5c\x42\0\n"sv}}) {
    for (size_t at = 0; at <= bytes.size(); ++at) {
      Decoder decoder(encoding);
      const std::string start = decoder.decode(bytes.substr(0, at), false);
      CHECK(start + decoder.decode(bytes.substr(at), true) == "a层\n");
    }
  }
  CHECK(Decoder("gbk").decode(std::string(10000, 'x'), true) == std::string(10000, 'x'));
}

TEST_CASE("bytes that are no text are marked, and the rest is still read") {
  CHECK(Decoder("gbk").decode("a\xff\nb\xb2", true) == "a\xfe\nb\xfe");
  CHECK(Decoder("utf-16le").decode("\0\xdc\n\0x\0"sv, true) == "\xfe\nx");
  CHECK(is_utf8("层"));
  CHECK_THROWS_WITH(expect_utf8("层\n\xb2\xe3\n", "f"), has("f:2: ") && has("--encoding"));
  CHECK_THROWS_WITH(Decoder("klingon"), has("unknown encoding"));
}
