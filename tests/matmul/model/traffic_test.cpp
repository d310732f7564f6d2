#include "tilingcalc/matmul/model/traffic.hpp"

#include "../replay_cases.hpp"
#include "../requests.hpp"

namespace tilingcalc {
namespace {

Traffic traffic(const std::string& settings, const std::string& fields) {
  const Problem problem = test::problem_of(settings);
  return traffic_of(problem, test::tiling_of(problem, "baseM=16 baseN=16 baseK=16 " + fields));
}

// 4 x 3 x 5 base blocks, each axis with a tail.
constexpr const char* kShape = "m=50 n=40 k=70";
constexpr int64_t kA = int64_t{50} * 70 * 2, kB = int64_t{40} * 70 * 2, kC = int64_t{50} * 40 * 4;

TEST_CASE("an operand that is not resident is loaded for each base block of the other") {
  const Traffic counted = traffic(kShape, "stepKa=2 depthA1=2");
  CHECK(counted.to_l1[Side::a] == 3 * kA);
  CHECK(counted.to_l1[Side::b] == 4 * kB);
  CHECK(counted.gm_bytes == 3 * kA + 4 * kB + kC);
}

TEST_CASE("a resident operand is loaded once, or once for each window of the outer one") {
  const std::string resident = "stepKa=5 stepKb=5 stepN=2 ";
  CHECK(traffic(kShape, resident).to_l1[Side::a] == 2 * kA);
  CHECK(traffic(kShape, resident).to_l1[Side::b] == kB);
  CHECK(traffic(kShape, resident + "stepM=4").to_l1[Side::a] == kA);
  CHECK(traffic(kShape, resident + "iterateOrder=1").to_l1[Side::a] == kA);
  CHECK(traffic(kShape, resident + "iterateOrder=1").to_l1[Side::b] == 4 * kB);
}

TEST_CASE("Norm keeps all but two buffers of a window that does not fit") {
  const std::string norm = std::string(kShape) + " template=norm";
  CHECK(traffic(norm, "depthB1=5").to_l1[Side::b] == kB);
  CHECK(traffic(norm, "depthB1=2").to_l1[Side::b] == 4 * kB);
  // Of each column's 70, the first 32 are loaded once and the other 38 four times.
  CHECK(traffic(norm, "depthB1=4").to_l1[Side::b] == 40 * (32 + 4 * 38) * 2);
}

TEST_CASE("batches, parts of K and operands on the chip change what moves") {
  const std::string shape = kShape;
  CHECK(traffic(shape + " batch=7 template=mdl", "").gm_bytes == 7 * (3 * kA + 4 * kB + kC));
  CHECK(traffic(shape + " split_k dtype_c=fp16", "singleCoreK=48").gm_bytes == 3 * kA + 4 * kB + kC);
  CHECK(traffic(shape + " split_k deterministic dtype_c=fp16", "singleCoreK=48").gm_bytes == 3 * kA + 4 * kB + 2 * kC);
  CHECK(traffic(shape + " pos_a=tscm", "").to_l1[Side::a] == 0);
  CHECK(traffic(shape + " pos_a=vecout pos_c=co1", "").gm_bytes == 4 * kB);
}

TEST_CASE("an expanded weight is read as it is stored, written, and read again") {
  const std::string layer = "m=80 n=40 k=70 dtype_a=fp16 dtype_c=fp16 dtype_b=";
  CHECK(traffic(layer + "int8", "").gm_bytes == traffic(layer + "fp16", "").gm_bytes + 40 * 70 * (1 + 2));
}

TEST_CASE("the bytes of the largest shape do not overflow") {
  const Traffic counted = traffic("m=2147483647 n=2147483647 k=2147483647 batch=2147483647", "");
  CHECK(counted.gm_bytes > 0.99 * 0x1p122);
  CHECK(counted.gm_bytes < 1.01 * 0x1p122);
}

}  // namespace
}  // namespace tilingcalc
