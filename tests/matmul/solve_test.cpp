#include "tilingcalc/matmul/choose/solve.hpp"

#include <algorithm>

#include "common/random_requests.hpp"
#include "matmul/requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"

using namespace tilingcalc;
using test::problem_of;

namespace {

// The reason that there is no tiling.
std::string refusal(const std::string& settings) {
  const Answer answer = solve(problem_of(settings));
  return answer.best ? "a tiling" : answer.findings.at(0).rule + ": " + answer.findings.at(0).message;
}

std::string nearest_value(const std::string& settings, const std::string& key) {
  const Request request = parse_request(settings);
  for (const auto& way : nearest_requests(request, target_of(request).chip)) {
    if (way.size() == 1 && way[0].name == key) return way[0].value;
  }
  return "no way";
}

// The other schedules tie a base block to all of K.
bool has_limits(const Request& request) {
  return request.get(Key::schedule, Schedule::inner) != Schedule::inner || std::ranges::any_of(kKeys, [&](Key key) {
           return request.has(key) && key >= Key::single_m && key <= Key::max_base_k;
         });
}

}  // namespace

TEST_CASE("any request gets a legal tiling, or a reason and a change that gives it one") {
  tools::RandomRequests requests(2);
  int tiled = 0, refused = 0, helped = 0;
  for (int i = 0; i < 4000; ++i) {
    const Request request = requests.next();
    CAPTURE(tools::settings_text(request));
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    if (answer.best) {
      ++tiled;
      const Judgement judgement = judge(problem, answer.best->tiling);
      REQUIRE(judgement.findings == answer.findings);
      REQUIRE(worst_of(judgement.findings) <= Severity::warning);
      for (const Finding& finding : judgement.findings) {
        CAPTURE(finding.message);
        REQUIRE((has_limits(request) || (finding.rule == "310p-c32" && problem.size[Axis::n] % kFractal != 0)));
      }
      REQUIRE(answer.best->estimate.time_us > 0);
      continue;
    }
    REQUIRE(worst_of(answer.findings) == Severity::error);
    if (++refused > 300) continue;
    const auto ways = nearest_requests(request, problem.chip);
    helped += ways.empty() ? 0 : 1;
    for (const auto& way : ways) {
      const Request mended = changed(request, way);
      REQUIRE(solve(to_problem(mended, target_of(mended).chip)).best);
    }
  }
  CHECK(tiled > 2000);
  CHECK(helped == 300);
}

TEST_CASE("every cap on cores is kept") {
  for (const std::string chip : {"soc=910b1", "soc=910b3 mode=mix", "soc=950 split_k"}) {
    const std::string settings = "m=256 n=65536 k=1536 dtype=int8 " + chip;
    for (int64_t cap = 1; cap <= problem_of(settings).cores; ++cap) {
      const Problem problem = problem_of(settings + " cores=" + std::to_string(cap));
      const Tiling tiling = solve(problem).best.value().tiling;
      CHECK(tiling.usedCoreNum <= cap);
      CHECK(tiling.usedCoreNum == block_count(problem, tiling));
      CHECK(breaks_of(problem, tiling).none());
    }
  }
}

TEST_CASE("the largest shape is cut without overflow") {
  const Problem problem = problem_of("m=2147483647 n=2147483647 k=2147483647");
  const Tiling tiling = solve(problem).best.value().tiling;
  CHECK(breaks_of(problem, tiling).none());
  CHECK(tiling.usedCoreNum > 1);
  // The finest cut of K would take more workspace than 64 bits can count, but a coarser one will do.
  CHECK(refusal("m=3000000 n=5000000 k=4194304 split_k deterministic distribution=cyclic schedule=outer") ==
        "a tiling");
}

TEST_CASE("a request is tiled when only blocks above the smallest, or an odd cut, will fit") {
  for (const char* settings :
       {// NBuffer33 with one or two base blocks along an axis, which pad less than three.
        "m=80 n=16 k=128 dtype=int8 cores=1 schedule=nbuffer33 l1_size=16376",
        "m=4982 n=16384 k=16 dtype=bf16 trans_b schedule=nbuffer33 single_n=16384 align_m=64 l1_size=9527",
        // A short axis cut into whole 32-byte blocks, which need no room in UB.
        "soc=310b m=14 n=640 k=73 dtype=fp32 trans_a distribution=cyclic single_n=64 base_k=512 ub_size=992",
        "soc=310b m=64 n=17 k=512 trans_a bias distribution=cyclic base_k=128 ub_size=999",
        // A baseN whose tail is no narrower than a fractal.
        "soc=310p m=64 n=3824 k=64 dtype_c=fp16 distribution=cyclic single_n=957",
        // A baseN beyond N, for the squares that an MX mmad writes.
        "soc=950 m=64 n=16 k=192 dtype=float8_e4m3fn mx cores=1 template=norm schedule=outer",
        // K cut inside the unit of a base block.
        "m=144 n=64 k=64 batch_a=870 batch_b=1 dtype=fp32 split_k distribution=cyclic batch_layout=bsngd",
        "m=1024 n=16 k=1024 pos_b=vecout split_k mode=mix align_k=337 ub_size=24544 min_single_n=13"}) {
    CAPTURE(settings);
    const Problem problem = problem_of(settings);
    const Answer answer = solve(problem);
    REQUIRE(answer.best);
    CHECK(breaks_of(problem, answer.best->tiling).none());
  }
}

TEST_CASE("a pinned base block beyond the axis names the largest that works") {
  const std::string settings = "m=12 n=256 k=256 cores=1 base_m=128";
  CHECK_THAT(refusal(settings), has("base_m is 128 but may be at most 16 here"));
  CHECK(nearest_value(settings, "base_m") == "16");
}

TEST_CASE("operands in TSCM that exceed L1 give the byte counts and the largest K that fits") {
  const std::string settings = "soc=950 m=128 n=1728 pos_a=tscm pos_b=tscm format_a=nz format_b=nz cores=32 k=";
  // The best cut is 64 x 112 a core, and 176 x 8192 x 2 bytes are 2883584.
  CHECK_THAT(refusal(settings + "8192"),
             has("l1: ") && has("A 1048576 + B 1835008 = 2883584 bytes, but L1 has 524288"));
  CHECK(nearest_value(settings + "8192", "k") == "1488");
  CHECK(refusal(settings + "1488") == "a tiling");
}

TEST_CASE("a buffer limit names the least that works") {
  const std::string settings = "m=512 n=512 k=512 base_m=128 base_n=128 l0c_size=4096";
  CHECK_THAT(refusal(settings), has("l0c: ") && has("65536 bytes"));
  CHECK(nearest_value(settings, "l0c_size") == "65536");
}

TEST_CASE("each term of a request is enforced") {
  for (const auto& [settings, reason] : std::initializer_list<std::pair<const char*, const char*>>{
           {"dtype=int32", "does not multiply int32 by int32"},
           {"dtype=bf16 soc=310p", "does not multiply bfloat16"},
           {"dtype=int8 dtype_c=bf16", "dtype_c is bfloat16"},
           {"bias dtype_bias=bf16", "dtype_bias is bfloat16"},
           {"dtype=e2m1 mx=0 soc=950", "does not multiply float4_e2m1"},
           {"mx soc=950", "with MX scales"},
           {"pos_a=vecout soc=310b", "pos_a is VECOUT"},
           {"pos_a=tscm soc=950", "TSCM is NZ"},
           {"bias pos_bias=tscm", "pos_bias is TSCM"},
           {"pos_c=co1", "CO1 is NZ"},
           {"format_b=column_major", "format_b is COLUMN_MAJOR"},
           {"format_a=column_major pos_a=vecout soc=950", "must be in GM"},
           {"format_a=vector", "VECTOR A has M = 1"},
           {"dtype=int4 trans_a", "cannot transpose"},
           {"dtype=int8 trans_a soc=310p", "cannot transpose"},
           {"dtype=int4 k=63", "must be even"},
           {"soc=310p n=12", "multiple of 32 bytes"},
           {"soc=950 pos_c=vecin n=12", "multiple of 32 bytes"},
           {"split_k bias", "bias"},
           {"split_k pos_c=vecin", "pos_c is VECIN"},
           {"hf32", "for float32 inputs"},
           {"sparse dtype=int8", "B transposed"},
           {"sparse dtype=int8 trans_b soc=950", "no sparse matmul"},
           {"schedule=outer soc=310p", "schedule is outer"},
           {"schedule=outer k=4000", "l0a"},
           {"schedule=nbuffer33 template=norm", "needs template mdl"},
           {"batch=2 template=mdl", "needs template norm"},
           {"batch=2 dtype=int8 dtype_c=fp16", "quantised"},
           {"batch_a=2 batch_b=3", "one must divide the other"},
           {"batch=64 batch_layout=bsngd k=4096", "L1 holds all matrices"},
           {"dtype=int8 pos_b=tscm base_n=16 cores=1", "inner-align"},
           {"pos_a=vecout k=65536", "UB holds"}}) {
    CAPTURE(settings);
    CHECK_THAT(refusal(std::string("m=64 n=64 k=64 ") + settings), has(reason));
  }
  CHECK(refusal("m=64 n=64 k=64 dtype_bias=int8") == "a tiling");
}

TEST_CASE("a warning that a pin forces is carried, and no other") {
  const Answer answer = solve(problem_of("m=1024 n=1024 k=64 single_m=16 single_n=16"));
  REQUIRE(answer.findings.size() == 1);
  CHECK(answer.findings[0].rule == "grid");
  CHECK(answer.best->tiling.usedCoreNum == 24);
  CHECK(solve(problem_of("m=1024 n=1024 k=64 single_m=16 single_n=16 distribution=cyclic")).findings.empty());
  CHECK(solve(problem_of("m=1024 n=1024 k=64 single_m=100")).findings.empty());
  CHECK(solve(problem_of("m=64 n=64 k=16 dtype=fp32 trans_b schedule=nbuffer33")).findings.empty());
  CHECK(solve(problem_of("m=80 n=608 k=16 dtype=int8 base_n=16 align_n=6 distribution=cyclic")).findings.empty());
}

TEST_CASE("the reserved bytes of L1 are used only when asked for") {
  CHECK(problem_of("m=1 n=1 k=1").capacity[Buffer::l1] == 524032);
  CHECK(problem_of("m=1 n=1 k=1 l1_size=524288").capacity[Buffer::l1] == 524288);
  CHECK_THROWS_WITH(problem_of("m=1 n=1 k=1 l1_size=524288 mode=mix"), has("524032 in mix mode"));
  const std::string fills_l1 = "m=16 n=16 k=8192 pos_a=tscm pos_b=tscm";
  CHECK_THAT(refusal(fills_l1), has("l1: "));
  CHECK(refusal(fills_l1 + " l1_size=524288") == "a tiling");
}
