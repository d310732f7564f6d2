// An operator that uses the tiling APIs beyond Matmul's.
#include "app/expect.hpp"

namespace tilingcalc::test {
namespace {

Outcome run_fused(const std::string& arguments) {
  return shell("tilingcalc run --json --lib '" + build_path("tests/vendor/libexample_operators.so") +
               "' --op ScoresSoftmax --input fp16:48x64 --input fp16:64x128 " + arguments);
}

}  // namespace

TEST_CASE("plain structs of the other APIs are named, whether filled in place or copied") {
  const Outcome outcome = run_fused("");
  CHECK(json_at(outcome, "findings") == "[]");
  CHECK(json_at(outcome, "tiling.M") == "48");
  // 32,768 bytes hold 40 rows of 800 bytes, and 24 is the largest multiple of 8 up to that which divides 48.
  CHECK(json_at(outcome, "tiling_fields.SoftMaxTiling.splitM") == "24");
  CHECK(json_at(outcome, "tiling_fields.Mc2InitTiling.offset") == "[64,0,0,0,0,0,0,0]");
  CHECK(json_at(outcome, "tiling_fields.Mc2CcTiling.groupName") == "world");
}

}  // namespace tilingcalc::test
