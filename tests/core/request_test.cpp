#include "tilingcalc/core/request.hpp"

#include "support/catch.hpp"
#include "tilingcalc/core/tiling.hpp"

using namespace tilingcalc;

TEST_CASE("defaults follow the inputs") {
  const Request request = with_defaults(parse_request("m=1 n=2 k=3 dtype=int8"));
  CHECK(request.text(Key::dtype_b) == "int8");
  CHECK(request.text(Key::dtype_c) == "int32");
  CHECK(request.get(Key::org_kb) == 3);
  CHECK(request.text(Key::kernel_template) == "mdl");
  CHECK(with_defaults(parse_request("m=1 n=2 k=3 batch=4")).text(Key::kernel_template) == "norm");
  CHECK(with_defaults(parse_request("m=1 n=2 k=3 layout_a=2x1x3x4x3")).get(Key::batch_a) == 24);
  CHECK(with_defaults(request) == request);
  CHECK_THROWS_WITH(with_defaults(parse_request("m=1 k=3")), has("--n"));
}

TEST_CASE("a narrow float goes by its usual name, unless that is ambiguous") {
  const Request request = with_defaults(parse_request("m=1 n=1 k=64 dtype=mxfp4"));
  CHECK((request.get<Dtype>(Key::dtype_b) == Dtype::float4_e2m1 && request.get<bool>(Key::mx)));
  CHECK_THROWS_WITH(parse_dtype("mxfp8"), has("float8_e4m3fn or float8_e5m2, with --mx"));
  CHECK_THROWS_WITH(parse_dtype("FP4"), has("float4_e2m1 or float4_e1m2"));
}

TEST_CASE("a row beats the flags, and a key beats its shorthand") {
  Request row = parse_request("dtype=bf16 m=8 batch_b=1");
  row.fill_from(parse_request("dtype_a=int8 m=16 n=32 batch=4 soc=310p"));
  CHECK(row == parse_request("dtype_a=bf16 dtype_b=bf16 m=8 n=32 batch_a=4 batch_b=1 soc=310p"));
}

TEST_CASE("every key reads back its own text") {
  const Request request =
      with_defaults(parse_request("m=1 n=2 k=3 mx l1_size=64k layout_c=1,2,3,4,5 format_b=fractal_nz"));
  Request again;
  for (const Key key : kKeys) again.parse(*find_key(flag_of(key)), request.text(key));
  CHECK(again == request);
}

TEST_CASE("a tiling is 200 little-endian bytes in the vendor's order") {
  const Tiling tiling{.usedCoreNum = 24, .M = 0x01020304, .stepKa = 7, .mxTypePara = -1};
  const std::string bytes = to_bytes(tiling);
  REQUIRE(bytes.size() == 200);
  CHECK(bytes.substr(0, 8) == std::string("\x18\0\0\0\x04\x03\x02\x01", 8));
  CHECK(bytes[104] == 7);
  CHECK(bytes.substr(196) == "\xff\xff\xff\xff");
  CHECK(tiling_from_bytes(bytes) == tiling);
}
