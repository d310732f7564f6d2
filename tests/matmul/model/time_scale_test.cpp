#include "tilingcalc/matmul/model/time_scale.hpp"

#include "support/catch.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t power(int exponent) { return int64_t{1} << exponent; }

TEST_CASE("a scaled product is exact on either side of 64 bits") {
  CHECK(TimeScale{0}(3, 5, 7) == 105);
  CHECK(TimeScale{2}(3, 5, 7) == 26);
  CHECK(TimeScale{20}(3, power(40), 5 * power(20)) == 15 * power(40));
  CHECK(TimeScale{88}(3 * power(30), power(60), 5 * power(40)) == 15 * power(42));
  CHECK(TimeScale{88}(1, 1, power(40)) == 0);
}

TEST_CASE("a scaled product stops at the longest term") {
  CHECK(TimeScale{0}(1, power(30), power(30)) == kLongestTerm);
  CHECK(TimeScale{0}(INT64_MAX, INT64_MAX, INT64_MAX) == kLongestTerm);
  CHECK(TimeScale{88}(INT64_MAX, INT64_MAX, INT64_MAX) == kLongestTerm);
}

}  // namespace
}  // namespace tilingcalc
