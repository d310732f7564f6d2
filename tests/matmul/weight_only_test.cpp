#include "tilingcalc/matmul/problem/weight_only.hpp"

#include "matmul/requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

Problem layer_of(const std::string& settings) {
  return test::problem_of("soc=910b3 dtype_a=bf16 n=4096 k=4096 " + settings);
}

double layer_time_us(const std::string& settings) { return solve(layer_of(settings)).best.value().estimate.time_us; }

TEST_CASE("a weight-only layer takes the kernel that the vendor's operator does") {
  const auto [settings, rows, type] = GENERATE(table<std::string, int64_t, Dtype>({
      {"dtype_b=int8 m=64", 128, Dtype::int8},
      {"dtype_b=int8 m=65", 65, Dtype::bfloat16},
      {"dtype_b=int8 m=1 antiquant_group=128", 1, Dtype::bfloat16},
      {"dtype_b=int8 m=1 n=4112", 1, Dtype::bfloat16},
      {"dtype_b=int4 m=8 trans_b", 24, Dtype::int4},
      {"dtype_b=int4 m=8", 8, Dtype::bfloat16},
      {"dtype_b=int4 m=16 antiquant_group=128", 48, Dtype::int4},
      {"dtype_b=int4 m=17 antiquant_group=128", 17, Dtype::bfloat16},
      {"dtype_b=int4 m=1 antiquant_group=32", 1, Dtype::bfloat16},
      {"dtype_b=int8 m=512 groups=8", 1024, Dtype::int8},
      {"dtype_b=int8 m=513 groups=8", 513, Dtype::bfloat16},
      {"dtype_b=int4 m=8 groups=8 antiquant_group=128", 8, Dtype::bfloat16},
  }));
  INFO(settings);
  const Problem problem = layer_of(settings);
  const Answer answer = solve(problem);
  REQUIRE(answer.best);
  CHECK(answer.findings.empty());
  CHECK(answer.best->tiling.M == rows);
  CHECK((problem.input[Side::a].dtype == type && problem.input[Side::b].dtype == type));
  CHECK(problem.output_dtype() == Dtype::bfloat16);
  CHECK(!answer.best->estimate.calibrated);
  CHECK(answer.best->estimate.pipe_us[Pipe::vector] > 0);
}

TEST_CASE("a 310P, whose Matmul API widens an int8 weight itself, keeps its own types") {
  const Problem problem = layer_of("soc=310p3 m=16 dtype_a=fp16 dtype_b=int8");
  CHECK(!problem.weight_only);
  CHECK(problem.c.dtype == Dtype::float32);
  CHECK(solve(problem).best);
}

TEST_CASE("the workspace holds up to three expanded slabs, or MSD's fixed 64 MiB") {
  Tiling tiling;
  tiling.usedCoreNum = 20;
  tiling.singleCoreM = 128;
  tiling.singleCoreN = 64;
  tiling.singleCoreK = 4000;
  // Two blocks of M leave ten cores for N, and a transposed row is padded to 4096.
  const std::string layer = "dtype_b=int8 m=256 k=4000 trans_b ";
  CHECK(operator_workspace(layer_of(layer), tiling) == int64_t{3} * 4096 * 640 * 2);
  CHECK(operator_workspace(layer_of(layer + "n=1280"), tiling) == int64_t{2} * 4096 * 640 * 2);
  CHECK(operator_workspace(layer_of("dtype_b=int4 m=1 antiquant_group=128"), tiling) == 64 << 20);
}

TEST_CASE("expanding a weight is slower than not quantising it, and MSD is faster on a large one") {
  for (const std::string m : {"m=1 ", "m=279 ", "m=4096 "})
    CHECK(layer_time_us(m + "dtype_b=int8 antiquant_group=128") >
          layer_time_us(m + "dtype_b=bf16 dtype_c=bf16 distribution=cyclic"));
  CHECK(layer_time_us("m=1 n=16384 dtype_b=int8") < 0.75 * layer_time_us("m=1 n=16384 dtype_b=bf16"));
}

TEST_CASE("a weight-only layer that the vendor's operators lack is refused with its cause") {
  const auto [settings, cause] = GENERATE(table<std::string, std::string>({
      {"dtype_a=int8 dtype_b=int4", "W4A8"},
      {"dtype_b=int8 n=152064", "N is at most 65535"},
      {"dtype_b=int4 antiquant_group=48", "multiple of 32"},
      {"dtype_b=int4 antiquant_group=4096", "below K"},
      {"dtype_b=int8 antiquant_group=128 format_b=nz", "must be int4"},
      {"dtype_b=int8 split_k", "split_k"},
      {"dtype_b=int8 dtype_c=fp32", "dtype_c is bfloat16 or int8"},
      {"dtype_b=bf16 antiquant_group=128", "antiquant_group is for"},
      {"dtype_b=int8 soc=950", "does not multiply"},
  }));
  const Answer answer = solve(layer_of("m=16 " + settings));
  REQUIRE(!answer.best);
  CHECK_THAT(answer.findings.at(0).message, Catch::Contains(cause));
}

}  // namespace
}  // namespace tilingcalc
