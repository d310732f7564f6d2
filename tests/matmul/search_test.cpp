#include "replay_cases.hpp"
#include "requests.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/chooser.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/ladder.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc::test {
namespace {

Candidate best_of(const Problem& problem, const SearchOptions& options = {}) {
  const Answer answer = solve(problem, options);
  REQUIRE(answer.best);
  return *answer.best;
}

// Calls visit(tiling) for every combination of the values, legal or not.
template <typename Visit>
void for_each_combination(Tiling tiling, std::span<const std::pair<Field, std::vector<int32_t>>> fields,
                          const Visit& visit) {
  if (fields.empty()) return visit(tiling);
  for (const int32_t value : fields.front().second) {
    tiling[fields.front().first] = value;
    for_each_combination(tiling, fields.subspan(1), visit);
  }
}

}  // namespace

TEST_CASE("a ladder has each count's smallest size, and larger ones only for their alignment") {
  const Ladder ladder(40, 1, 8);
  const std::vector<int64_t> rungs{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 40};
  std::vector<int64_t> down;
  for (int64_t rung = ladder.at_most(100); rung != 0; rung = ladder.at_most(rung - 1)) down.insert(down.begin(), rung);
  CHECK(down == rungs);
}

TEST_CASE("a chosen tiling adds no warning, and nothing in it is larger than it need be") {
  for (const int64_t largest : {int64_t{3000}, limits::kMaxSize}) {
    for_each_chosen(11, largest, 200, [](const Problem& problem, const Tiling& tiling) {
      CHECK(admits(problem, tiling, smallest_tiling(problem).breaks));
      CHECK(bytes_in(Buffer::l1, problem, tiling) <= problem.capacity[Buffer::l1]);
      for (const Axis axis : kAxes) CHECK(tiling.single(axis) <= problem.size[axis]);
      for (const Side side : kSides) {
        CHECK(tiling.step_k(side) <= k_blocks(tiling));
        const int64_t forced = problem.schedule == Schedule::outer ? 2 : 1;
        CHECK(tiling.step(side) <= std::max(forced, ceil_div(tiling.single(side), tiling.base(side))));
      }
    });
  }
}

TEST_CASE("the wide search comes close to the exhaustive one in every mode") {
  int compared = 0, close = 0;
  for_each_chosen(12, 600, 300, [&](const Problem& problem, const Tiling& /*tiling*/) {
    const double ratio =
        best_of(problem, {.wide = true}).estimate.time_us / best_of(problem, {.exhaustive = true}).estimate.time_us;
    CHECK(ratio <= 1.07);
    CHECK(ratio >= 0.99);
    ++compared;
    close += ratio <= 1.01 ? 1 : 0;
  });
  CHECK(compared > 150);
  CHECK(close * 100 >= compared * 95);
}

TEST_CASE("the exhaustive search finds what trying every field finds") {
  using namespace field_names;
  const std::vector<std::pair<Field, std::vector<int32_t>>> fields{
      {baseM, {16, 32}},  {baseN, {16, 32, 48}}, {baseK, {16, 32, 48}}, {stepM, {1, 2}},
      {stepN, {1, 2, 3}}, {stepKa, {1, 2, 3}},   {stepKb, {1, 2, 3}},   {depthA1, {1, 2}},
      {depthB1, {1, 2}},  {dbL0A, {1, 2}},       {dbL0C, {1, 2}},       {iterateOrder, {0, 1}}};
  for (const std::string settings : {"l1_size=3072", "l0c_size=2048", "template=norm l1_size=4096 trans_b"}) {
    INFO(settings);
    const Problem problem = problem_of("m=32 n=48 k=48 cores=1 " + settings);
    double least = 1e9;
    for_each_combination(tiling_of(problem, ""), fields, [&](Tiling tiling) {
      tiling.depthA1 *= tiling.stepM * tiling.stepKa;
      tiling.depthB1 *= tiling.stepN * tiling.stepKb;
      tiling.dbL0B = tiling.dbL0A;
      if (breaks_of(problem, tiling).none()) least = std::min(least, estimate(problem, tiling).time_us);
    });
    // A second buffer that nothing uses can change how the estimate is rounded.
    CHECK(best_of(problem, {.exhaustive = true}).estimate.time_us / least < 1.000001);
  }
}

TEST_CASE("the exhaustive search refuses a large shape") {
  CHECK_THROWS_WITH(solve(problem_of("m=64 n=8193 k=64"), {.exhaustive = true}), has("N is 8193"));
}

TEST_CASE("runners-up are legal, distinct and in order, the conventional ones first, behind the same winner") {
  for (const char* settings : {"m=1024 n=4096 k=4096", "m=1 n=640 k=2000 split_k", "m=900 n=700 k=300 batch=3",
                               "m=256 n=256 k=1024 cores=1 base_m=128 base_n=128"}) {
    INFO(settings);
    const Problem problem = problem_of(settings);
    const Answer answer = solve(problem, {.top = 6});
    CHECK(answer.best.value().tiling == best_of(problem).tiling);
    REQUIRE(answer.runners_up.size() == 5);
    std::vector<Candidate> listed{*answer.best};
    for (const Candidate& next : answer.runners_up) {
      CHECK(breaks_of(problem, next.tiling).none());
      const auto place = [&](const Candidate& candidate) {
        return std::pair{!is_conventional(problem, candidate.tiling), candidate.estimate.time_us};
      };
      if (listed.size() > 1) CHECK(place(next) >= place(listed.back()));
      if (is_conventional(problem, next.tiling)) CHECK(next.estimate.time_us >= answer.best->estimate.time_us);
      const Variety variety = problem.base[Axis::m].pin != 0 ? Variety::windows : Variety::blocks;
      for (const Candidate& earlier : listed) CHECK_FALSE(are_alike(problem, variety, earlier.tiling, next.tiling));
      listed.push_back(next);
    }
  }
}

TEST_CASE("a cyclic tiling deals out single base blocks") {
  const Problem problem = problem_of("m=4096 n=6000 k=4096 distribution=cyclic");
  const Tiling tiling = best_of(problem).tiling;
  CHECK(tiling.singleCoreM <= tiling.baseM);
  CHECK(tiling.singleCoreN <= tiling.baseN);
  CHECK(block_count(problem, tiling) > tiling.usedCoreNum);
}

TEST_CASE("the grid rule is kept around a pin when any tiling can") {
  for (const char* settings : {"m=1000 n=4096 k=512 single_m=100", "m=1000 n=1000 k=512 used_cores=7",
                               "m=40 n=40 k=512 used_cores=20", "m=1024 n=1024 k=512 single_m=512 used_cores=22"}) {
    INFO(settings);
    const Problem problem = problem_of(settings);
    CHECK(breaks_of(problem, best_of(problem).tiling).none());
  }
}

TEST_CASE("a large matmul keeps the cubes busy, up to the largest shape") {
  CHECK(best_of(problem_of("m=8192 n=8192 k=8192")).estimate.cube_utilisation > 0.6);
  const Problem largest = problem_of("m=2147483647 n=2147483647 k=2147483647");
  const Candidate best = best_of(largest);
  CHECK(best.tiling.usedCoreNum == largest.cores);
  CHECK(best.estimate.time_us * 4 < estimate(largest, smallest_tiling(largest).tiling).time_us);
}

TEST_CASE("one fractal is not shared between cores for a gain within the tie margin") {
  CHECK(solve(problem_of("m=16 n=16 k=16")).best.value().tiling.usedCoreNum == 1);
}

TEST_CASE("an operand on the chip goes with one whose strips fill L1 exactly") {
  for (const std::string held : {"pos_a=tscm", "pos_b=tscm"}) {
    for (int k = 1024; k <= 8192; k *= 2) {
      const Problem problem =
          problem_of("soc=950 m=128 n=1728 format_a=nz format_b=nz " + held + " k=" + std::to_string(k));
      const Answer answer = solve(problem);
      CHECK((answer.best ? breaks_of(problem, answer.best->tiling).none() : answer.findings.at(0).rule == "l1"));
    }
  }
}

TEST_CASE("a small L1 is sized by what the kernel allocates for a VECTOR A, and by a short K") {
  for (const char* settings : {"soc=950 m=1 n=1280 k=128 dtype=fp32 format_a=vector trans_b base_n=32 l1_size=9362",
                               "m=256 n=256 k=13 trans_b bias cores=1 l1_size=32768"}) {
    CAPTURE(settings);
    const Problem problem = problem_of(settings);
    CHECK(solve(problem).best.value().estimate.time_us <
          1.5 * solve(problem, {.exhaustive = true}).best.value().estimate.time_us);
  }
}

TEST_CASE("an MX block that is narrower than a square gets one L0C buffer, and all the cores") {
  const Problem problem = problem_of("soc=950 m=20000 n=16 k=1024 dtype=float8_e4m3fn mx");
  for (const bool wide : {false, true}) {
    const Tiling tiling = solve(problem, {.wide = wide}).best.value().tiling;
    CHECK(tiling.dbL0C == 1);
    CHECK(tiling.usedCoreNum > problem.cores / 2);
  }
}

}  // namespace tilingcalc::test
