#include "tilingcalc/matmul/model/estimate.hpp"

#include <cmath>

#include "../replay_cases.hpp"
#include "../requests.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {
namespace {

// The vendor's tuned tiling of a 4 x 6 grid. Later fields replace earlier ones.
constexpr const char* kTuned =
    "usedCoreNum=24 singleCoreM=1024 singleCoreN=1024 baseM=128 baseN=256 baseK=64 stepKa=8 stepKb=4 depthA1=16 "
    "depthB1=8 dbL0A=2 dbL0B=2 ";

Estimate estimate_of(const std::string& settings, const std::string& fields) {
  const Problem problem = test::problem_of(settings);
  return estimate(problem, test::tiling_of(problem, kTuned + fields));
}

// Of a problem that the tuned tiling cuts evenly.
Estimate even(const std::string& settings = "", const std::string& fields = "") {
  return estimate_of("m=4096 n=6144 k=2048 dtype_c=fp16 l2=warm " + settings, fields);
}

bool within(double percent, double value, double expected) { return std::abs(value / expected - 1) <= percent / 100; }

// Times from the matmul tuning example of github.com/cannmirror/asc-devkit, commit 0da921b9.
TEST_CASE("the vendor's 8192-cubed tilings take about as long as on the device") {
  const std::string cubed = "m=8192 n=8192 k=8192 trans_b dtype_c=fp16 l2=cold ";
  const std::string single = " stepKa=1 stepKb=1 depthA1=1 depthB1=1", grid = "singleCoreM=2048 singleCoreN=1536";
  CHECK(within(15, estimate_of(cubed + "template=norm", grid + single).time_us, 12284));
  CHECK(within(15, estimate_of(cubed, grid).time_us, 4157));
  const std::string square = "usedCoreNum=32 singleCoreM=2048 baseM=256 stepKa=4 depthA1=8";
  CHECK(within(15, estimate_of(cubed + "soc=950 template=norm", square + single).time_us, 4333));
  CHECK(within(15, estimate_of(cubed + "soc=950", square).time_us, 2591));
}

TEST_CASE("the cube's time is its arithmetic at each type's rate") {
  const double fp16 = 1024.0 * 1024 * 2048 / 4096 / 1850;
  CHECK(within(2, even().pipe_us[Pipe::cube], fp16));
  CHECK(within(4, even("dtype=int8").pipe_us[Pipe::cube], fp16 / 2));
  CHECK(within(8, even("dtype=int8 sparse trans_b").pipe_us[Pipe::cube], fp16 / 4));
  CHECK(within(2, even("dtype=fp32").pipe_us[Pipe::cube], fp16 * 4));
  CHECK(within(2, even("dtype=fp32 hf32").pipe_us[Pipe::cube], fp16 * 2));
  CHECK(within(0.001, even().cube_utilisation, fp16 / even().time_us));
}

TEST_CASE("each departure from the tuned tiling costs time") {
  const std::string change =
      GENERATE("dbL0A=1", "depthA1=8", "depthB1=4", "stepKa=1 depthA1=2", "baseK=16 stepKa=32 depthA1=64", "baseM=64",
               "baseN=240", "usedCoreNum=23", "singleCoreM=1040", "singleCoreN=1025");
  INFO(change);
  CHECK(even("", change).time_us > 1.03 * even().time_us);
}

TEST_CASE("the bound names the pipe that limits") {
  CHECK(even("dtype=fp32", "baseK=32").bound == Pipe::cube);
  CHECK(even("", "baseM=16 baseN=16 baseK=16 stepKa=128 stepKb=128 stepN=4").bound == Pipe::scalar);
  CHECK(estimate_of("m=4096 n=6144 k=16", "").bound == Pipe::fixpipe);
  CHECK(estimate_of("m=1 n=24576 k=8192 l2=cold", "").bound == Pipe::mte2);
}

TEST_CASE("cold inputs arrive at the rate of device memory, and so do those that outgrow L2") {
  const std::string skinny = "m=16 n=6144 k=4096 ", fields = "singleCoreN=256";
  const double from_hbm = 6144.0 * 4096 * 2 / 1408e3;
  CHECK(within(15, estimate_of(skinny + "l2=cold", fields).pipe_us[Pipe::mte2], from_hbm));
  CHECK(estimate_of(skinny + "l2=warm", fields).pipe_us[Pipe::mte2] < from_hbm / 2);
  CHECK(within(3, estimate_of(skinny + "batch=100", fields).pipe_us[Pipe::mte2],
               estimate_of(skinny + "batch=100 l2=cold", fields).pipe_us[Pipe::mte2]));
}

TEST_CASE("a weight comes from device memory unless the request says otherwise, and a batch of Bs from L2") {
  const auto l2_of = [](const std::string& settings) { return test::problem_of("m=16 n=64 k=64 " + settings).l2; };
  for (const char* weights : {"", "batch_a=8", "groups=8", "batch=8 l2=cold"}) CHECK(l2_of(weights) == L2State::cold);
  for (const char* in_l2 : {"batch=8", "batch_b=8", "l2=warm"}) CHECK(l2_of(in_l2) == L2State::warm);
}

// The time is from github.com/xyzhou613-dev/qwen-ascend.
TEST_CASE("a 910B4-1 streams a weight as fast as it did on the device") {
  const Problem problem = test::problem_of("soc=910b4-1 m=1 n=10240 k=2560 dtype=bf16 trans_b");
  CHECK(within(15, solve(problem).best.value().estimate.time_us, 46.2));
}

TEST_CASE("a misaligned pitch is slow, unless the input is NZ or a cyclic kernel converts it") {
  const double aligned = even().pipe_us[Pipe::mte2];
  CHECK(even("org_n=6145").pipe_us[Pipe::mte2] > 2 * aligned);
  CHECK(even("org_n=6160 format_b=nz").pipe_us[Pipe::mte2] <= aligned);
  const Estimate converted = even("org_n=6145 distribution=cyclic");
  CHECK(converted.pipe_us[Pipe::mte2] <= aligned);
  CHECK(converted.startup_us > 2 * even().startup_us);
  CHECK(even("org_n=6145").pipe_us[Pipe::fixpipe] > 2 * even().pipe_us[Pipe::fixpipe]);
}

TEST_CASE("a kernel that converts to NZ does so however few rows the other input has") {
  const auto startup_us = [](const std::string& settings) {
    return estimate_of("m=128 n=6144 k=2048 org_n=6145 " + settings, "singleCoreM=128 singleCoreN=256").startup_us;
  };
  CHECK(startup_us("nd2nz=true") > 2 * startup_us("nd2nz=false"));
}

TEST_CASE("a weight that is read past L2 comes back into it by degrees as the rows grow") {
  const auto copy_us = [](int m, const std::string& l2) {
    return estimate_of("n=6144 k=2048 dtype=int8 dtype_c=bf16 per_token m=" + std::to_string(m) + " l2=" + l2,
                       "baseM=256 baseN=128 singleCoreN=256 singleCoreM=" + std::to_string(m))
        .pipe_us[Pipe::mte2];
  };
  CHECK(within(5, copy_us(128, "warm"), copy_us(128, "cold")));
  CHECK(within(2, copy_us(129, "warm"), copy_us(128, "warm")));
  CHECK(copy_us(256, "warm") < 0.9 * copy_us(256, "cold"));
}

TEST_CASE("COLUMN_MAJOR is timed as the transpose") {
  const std::string fields = "stepKa=1 depthA1=2";
  CHECK(even("soc=950 format_a=column_major", fields).time_us == even("soc=950 trans_a", fields).time_us);
  CHECK(even("soc=950 trans_a", fields).time_us != even("soc=950", fields).time_us);
}

TEST_CASE("operands on the chip skip their trip to global memory") {
  CHECK(even("pos_a=tscm pos_b=tscm").pipe_us[Pipe::mte2] == 0);
  CHECK(even("pos_c=co1").pipe_us[Pipe::fixpipe] == 0);
  CHECK(even("pos_a=vecout pos_b=vecout l2=cold").time_us == even("pos_a=vecout pos_b=vecout").time_us);
}

TEST_CASE("a bias and MX scales are loaded too") {
  CHECK(even("bias").pipe_us[Pipe::mte2] > even().pipe_us[Pipe::mte2]);
  const std::string fp8 = "soc=950 dtype=e4m3 ";
  const double one_each = even(fp8 + "mx").pipe_us[Pipe::mte2];
  const double four_each = even(fp8 + "mx", "mxTypePara=" + std::to_string(0x01010404)).pipe_us[Pipe::mte2];
  CHECK(one_each > four_each);
  CHECK(four_each > even(fp8).pipe_us[Pipe::mte2]);
}

TEST_CASE("work items go round the cubes") {
  const double one = even().pipe_us[Pipe::cube];
  CHECK(within(0.01, even("batch=3").pipe_us[Pipe::cube], 3 * one));
  CHECK(within(0.01, even("", "usedCoreNum=23").pipe_us[Pipe::cube], 2 * one));
  CHECK(within(0.01, even("mode=mix").pipe_us[Pipe::cube], 2 * one));
  CHECK(within(0.01, even("mode=mix", "usedCoreNum=48 singleCoreM=512").pipe_us[Pipe::cube], one));
  CHECK(even("mode=mix").startup_us > even().startup_us);
}

TEST_CASE("split-K pays for its reduction, and still wins on a long K") {
  const std::string thin = "m=128 n=256 k=49152 dtype_c=fp16 split_k ";
  const Estimate whole = estimate_of(thin, ""), atomic = estimate_of(thin, "singleCoreK=2048"),
                 deterministic = estimate_of(thin + "deterministic", "singleCoreK=2048");
  CHECK(whole.reduction_us == 0);
  CHECK(atomic.reduction_us > 0);
  CHECK(deterministic.reduction_us > atomic.reduction_us);
  CHECK(deterministic.time_us < whole.time_us / 5);
}

TEST_CASE("the largest shape keeps its scale") {
  const Estimate result = estimate_of("m=2147483647 n=2147483647 k=2147483647 batch=2147483647",
                                      "singleCoreM=536870912 singleCoreN=357913942");
  CHECK(within(3, result.pipe_us[Pipe::cube], 0x1p124 / 4096 / 24 / 1850));
}

TEST_CASE("only the chips, types and modes that timings cover are called calibrated, and they state their error") {
  const auto expect = [](const char* settings, bool is_covered) {
    INFO(settings);
    const Estimate result =
        solve(test::problem_of(std::string("m=4096 n=4096 k=4096 ") + settings)).best.value().estimate;
    CHECK(result.calibrated == is_covered);
    CHECK((result.typical_error > 0) == is_covered);
  };
  for (const char* covered : {"soc=910b", "soc=910_93 dtype=bf16", "soc=950", "soc=310p"}) expect(covered, true);
  for (const char* other : {"soc=310b", "soc=350", "dtype=int4", "batch=4", "soc=310p dtype=int8", "mode=mix",
                            "soc=950 mx dtype=fp8_e4m3fn"}) {
    expect(other, false);
  }
}

TEST_CASE("an estimate states the error of its own kind of kernel") {
  const auto error_of = [](const char* settings) {
    return solve(test::problem_of(settings)).best.value().estimate.typical_error;
  };
  const double long_kernel = error_of("m=4096 n=4096 k=4096"), medium = error_of("m=1024 n=1024 k=1024");
  CHECK(medium > long_kernel);
  CHECK(error_of("m=1 n=128 k=896") > 1.5 * medium);
  CHECK(error_of("m=16 n=16 k=65408 dtype=fp32") > 1.5 * medium);
  CHECK(error_of("soc=950 m=16 n=128 k=16") == 0);
}

// The times are from profiles of models on a 910B, and from an engineer's note on a 910B3.
TEST_CASE("short kernels and narrow rows take about as long as on the device") {
  const auto time_us = [](const char* settings) {
    return solve(test::problem_of(settings)).best.value().estimate.time_us;
  };
  CHECK(within(40, time_us("soc=910b2 m=1 n=128 k=896 trans_b bias dtype_c=fp16"), 2.26));
  CHECK(within(40, time_us("soc=910b2 m=1 n=896 k=896 format_b=nz dtype_c=fp16"), 4.86));
  CHECK(within(35, time_us("soc=910b3 m=16 n=16 k=65408 dtype=fp32"), 44.06));
}

TEST_CASE("short rows are cheap only while they make one run of bytes") {
  const auto copy_us = [](const std::string& settings) {
    return estimate_of("m=16 n=32 k=16384 l2=warm pos_a=tscm " + settings, "baseN=32 stepKb=32 depthB1=64")
        .pipe_us[Pipe::mte2];
  };
  CHECK(copy_us("") == copy_us("format_b=nz"));
  CHECK(copy_us("org_n=256") > 3 * copy_us(""));
}

TEST_CASE("a deep window costs time when all cores share its operand, and not otherwise") {
  const auto slowdown = [](const std::string& settings, const std::string& grid) {
    const std::string fields = "baseM=32 singleCoreM=32 usedCoreNum=16 " + grid;
    const std::string request = "soc=910b3 k=16384 l2=warm " + settings;
    return estimate_of(request, fields + " stepKa=16 depthA1=32").time_us / estimate_of(request, fields).time_us;
  };
  CHECK(within(5, slowdown("m=32 n=4096", "singleCoreN=256"), 1.13));
  CHECK(within(2, slowdown("m=128 n=1024", "singleCoreN=256"), 1));
}

TEST_CASE("the vector cores take their time for each block and element that they scale") {
  // A core has 8 x 4 blocks, each of 1050 cycles, and 1024 x 1024 elements, each of 0.3 cycles.
  const std::string int8 = "m=4096 n=6144 k=64 dtype=int8 dtype_c=fp16 l2=warm dequant=";
  const Estimate scaled = estimate_of(int8 + "vector", "");
  CHECK(within(0.1, scaled.pipe_us[Pipe::vector], (32 * 1050 + 1024 * 1024 * 0.3) / 1850));
  CHECK(scaled.time_us > scaled.startup_us + scaled.pipe_us[Pipe::vector]);
}

TEST_CASE("column scales have one slot, so the cube waits for the first window of every strip") {
  const auto time_us = [](const std::string& dequant) {
    return estimate_of(
               "m=4096 n=6144 k=4096 dtype=int8 dtype_c=fp16 l2=warm format_a=nz format_b=nz dequant=" + dequant,
               "baseK=128")
        .time_us;
  };
  // The first windows are a quarter of A's loads and an eighth of B's.
  CHECK(time_us("tensor") > 1.08 * time_us("scalar"));
}

TEST_CASE("an operand that streams through one L1 buffer stalls the other's copies too") {
  const Estimate single = even("", "depthA1=8");
  // A alone makes a third of the copies, but nearly all of them now wait for the cube.
  CHECK(single.time_us > single.pipe_us[Pipe::cube] + 0.9 * single.pipe_us[Pipe::mte2]);
}

TEST_CASE("a second L0C buffer hides the writes of C") {
  const auto with_buffers = [](const std::string& count) {
    return even("dtype=fp32", "baseN=128 baseK=32 dbL0C=" + count);
  };
  const Estimate one = with_buffers("1"), two = with_buffers("2");
  // With one buffer the cube stops for 67% of each write but the last, of which a core has 64.
  CHECK(within(3, one.time_us - two.time_us, 0.67 * one.pipe_us[Pipe::fixpipe] * 63 / 64));
}

TEST_CASE("an input that outgrows L2 comes from memory again on each sweep") {
  const auto copy_us = [](int m) {
    return estimate_of("n=32768 k=16384 pos_a=tscm pos_c=co1 m=" + std::to_string(m),
                       "singleCoreM=128 singleCoreN=4096")
        .pipe_us[Pipe::mte2];
  };
  // The 24 cores take 24 blocks of M in each sweep. Of B's 1 GiB, L2 keeps 96 MiB, so a second sweep costs nearly
  // what the first did, and not only L2's time.
  const double first_miss = 0x1p30 * (1 / 1408e3 - 1 / 5040e3);
  CHECK(within(10, 2 * copy_us(24 * 128) - copy_us(48 * 128), first_miss * 96 / 1024));
}

}  // namespace
}  // namespace tilingcalc
