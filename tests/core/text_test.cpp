#include "tilingcalc/core/text.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/dtype.hpp"
#include "tilingcalc/core/numbers.hpp"

using namespace tilingcalc;

TEST_CASE("integers are decimal, whatever a spreadsheet added") {
  CHECK(parse_integer(" 1024 ", 1, 5000) == 1024);
  CHECK(parse_integer("1024.0", 1, 5000) == 1024);
  CHECK(parse_integer("+010", 1, 5000) == 10);
  CHECK(parse_integer("-9223372036854775808", INT64_MIN, 0) == INT64_MIN);
}

TEST_CASE("a bad integer's message names what is wrong with it") {
  for (const char* text : {"1.5", "0x10", "1.25e1", "1,024", "12a", "", "+-1", "."}) {
    CHECK_THROWS_WITH(parse_integer(text, -5000, 5000), has("not a whole number"));
  }
  CHECK_THROWS_WITH(parse_integer("1.000", 1, 5000), has("write 1 or 1000"));
  CHECK_THROWS_WITH(parse_integer("0", 1, 5000), has("at least 1"));
  CHECK_THROWS_WITH(parse_integer("5001", 1, 5000), has("the limit is 5000"));
  CHECK_THROWS_WITH(parse_integer("99999999999999999999", 1, 5000), has("too large"));
  CHECK_THROWS_WITH(parse_integer("-99999999999999999999", 1, 5000), has("too small"));
}

TEST_CASE("byte counts take binary units") {
  CHECK(parse_bytes("256KiB", 0, INT64_MAX) == 262144);
  CHECK(parse_bytes("256 kb", 0, INT64_MAX) == 262144);
  CHECK(parse_bytes("64G", 0, INT64_MAX) == int64_t{64} << 30);
  CHECK_THROWS_WITH(parse_bytes("4GiB", 0, INT32_MAX), has("too large"));
  CHECK_THROWS_WITH(parse_bytes("4 miles", 0, INT32_MAX), has("not a whole number"));
  CHECK(format_bytes(524032) == "511.75 KiB");
  CHECK(format_bytes(100) == "100 B");
  CHECK(format_bytes(0) == "0 B");
}

TEST_CASE("users' text cannot steer a terminal") {
  CHECK(printable("a\x1b[2J\nb\xc2\x9b") == "a\\x1b[2J\\x0ab\\x9b");
  CHECK(printable("矩阵") == "矩阵");
  CHECK(in_quotes(std::string(500, 'x')).size() < 70);
}

TEST_CASE("every spelling of a dtype in use is known") {
  for (const char* text : {"float16", "fp16", "half", "DT_FLOAT16", "FLOAT16", "torch.float16"}) {
    CHECK(parse_dtype(text) == Dtype::float16);
  }
  for (const char* text : {"float", "DT_FLOAT", "fp32"}) CHECK(parse_dtype(text) == Dtype::float32);
  for (const char* text : {"bf16", "DT_BF16", "bfloat16_t"}) CHECK(parse_dtype(text) == Dtype::bfloat16);
  for (const Dtype dtype : all_dtypes()) CHECK(parse_dtype(name_of(dtype)) == dtype);
  CHECK_THROWS_WITH(parse_dtype("flaot16"), has("did you mean float16?"));
}

TEST_CASE("sizes saturate instead of wrapping") {
  CHECK(product(INT32_MAX, INT32_MAX, INT32_MAX) == kSaturated);
  CHECK(sum(kSaturated, 1) == kSaturated);
  CHECK(bytes_of(kSaturated, 4) == kSaturated);
  CHECK(bytes_of(3, 4) == 2);
  CHECK(narrow(int64_t{1} << 32) == INT32_MAX);
}
