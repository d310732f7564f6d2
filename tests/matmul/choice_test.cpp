#include <bit>
#include <cmath>

#include "common/steadiness.hpp"
#include "replay_cases.hpp"
#include "requests.hpp"
#include "tilingcalc/matmul/choose/chooser.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/model/traffic.hpp"

namespace tilingcalc::test {
namespace {

Tiling choice_for(const std::string& settings) { return solve(problem_of(settings)).best.value().tiling; }

void expect_same_without_skipping(const Problem& problem, Lists lists, size_t places) {
  const Smallest smallest = smallest_tiling(problem);
  const Rates rates = rates_of(problem);
  const Space space{problem, rates, smallest.tiling, smallest.breaks, lists};
  const auto as_text = [](const std::vector<Scored>& best) {
    std::string text;
    for (const Scored& scored : best) text += chosen_fields_text(scored.tiling) + "\n";
    return text;
  };
  CHECK(as_text(choose(space, places)) == as_text(choose(space, places, Variety::blocks, false)));
}

}  // namespace

TEST_CASE("skipping candidates changes no answer") {
  std::mt19937_64 engine(4);
  for (int i = 0; i < 100; ++i) {
    const Request request = tools::usual_request(engine);
    INFO(tools::settings_text(request));
    expect_same_without_skipping(to_problem(request, target_of(request).chip), Lists::usual, 1);
  }
  size_t turn = 0;
  for_each_chosen(5, 20000, 300, [&](const Problem& problem, const Tiling& /*tiling*/) {
    expect_same_without_skipping(problem, Lists::usual, ++turn % 3 == 0 ? 4 : 1);
  });
  for_each_chosen(6, 150, 100, [&](const Problem& problem, const Tiling& /*tiling*/) {
    expect_same_without_skipping(problem, ++turn % 2 == 0 ? Lists::wide : Lists::fallback, 1);
  });
}

TEST_CASE("usual requests keep the first three conventions, and come close to the wide search by the model") {
  std::mt19937_64 engine(5);
  constexpr int kRequests = 200;
  double log_gap = 0;
  for (int i = 0; i < kRequests; ++i) {
    const Request request = tools::usual_request(engine);
    INFO(tools::settings_text(request));
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    for (const std::string& left : departures(problem, answer.best.value().tiling))
      CHECK_THAT(left, has("'s rows are"));
    CHECK(answer.notes.empty());
    const double wide_us = solve(problem, {.wide = true}).best.value().estimate.time_us;
    CHECK(wide_us <= answer.best->estimate.time_us);
    log_gap += std::log(answer.best->estimate.time_us / wide_us);
  }
  CHECK(std::exp(log_gap / kRequests) < 1.04);
}

TEST_CASE("a choice that leaves one of the first three conventions says so") {
  int noted = 0;
  for_each_chosen(6, 3000, 600, [&](const Problem& problem, const Tiling& tiling) {
    const std::vector<std::string> left = departures(problem, tiling);
    if (left.empty() || left.front().find("'s rows are") != std::string::npos) return;
    ++noted;
    CHECK_THAT(solve(problem).notes.at(0), has(left.front()));
  });
  CHECK(noted > 0);
}

TEST_CASE("rows are cut off 256 bytes where cores would otherwise be idle") {
  for (const std::string narrow : {"soc=910b3 m=16 n=256 k=7168", "soc=950 m=128 n=167 k=3200 dtype=fp32 trans_a"}) {
    INFO(narrow);
    const Problem problem = problem_of(narrow);
    const Candidate ours = solve(problem).best.value();
    CHECK(ours.tiling.usedCoreNum >= 8);
    CHECK(ours.estimate.time_us < 1.2 * solve(problem, {.wide = true}).best.value().estimate.time_us);
  }
}

TEST_CASE("in mix mode both vector cores of a cube get work when the shape allows") {
  CHECK(choice_for("m=1024 n=640 k=256 bias pos_c=vecin mode=mix cores=2 base_m=256 base_n=128").usedCoreNum == 2);
  for (const std::string shape : {"m=32 n=16 k=16", "m=16 n=640 k=4096", "m=300 n=200 k=100", "m=4096 n=4096 k=4096"}) {
    INFO(shape);
    CHECK(choice_for(shape + " mode=mix cores=2").usedCoreNum == 2);
    CHECK(choice_for(shape + " mode=mix").usedCoreNum % 2 == 0);
  }
  CHECK(choice_for("m=16 n=16 k=256 mode=mix cores=2 split_k").usedCoreNum == 1);
}

TEST_CASE("L0C is doubled when two blocks fit, so that one is written while the next is computed") {
  // Two blocks of 128 x 128 accumulators take 2 x 65536 bytes, which is all of L0C.
  const Problem problem = problem_of("m=1024 n=1024 k=256 cores=1 base_m=128 base_n=128");
  Candidate ours = solve(problem).best.value();
  CHECK(ours.tiling.dbL0C == 2);
  ours.tiling.dbL0C = 1;
  CHECK(estimate(problem, ours.tiling).time_us > ours.estimate.time_us);
  CHECK(choice_for("m=1024 n=1024 k=256 cores=1 base_m=128 base_n=256").dbL0C == 1);
}

TEST_CASE("the outer operand stays in L1 when a strip of it fits, and so is loaded once") {
  // A strip of 128 x 1024 takes 256 KiB, so L1 holds one of one operand, but not one of each.
  const Problem problem = problem_of("m=2048 n=2048 k=1024 cores=1 base_m=128 base_n=128");
  const Tiling tiling = solve(problem).best.value().tiling;
  const Side outer = outer_side(tiling.iterateOrder);
  const Traffic traffic = traffic_of(problem, tiling);
  CHECK(traffic.to_l1[outer] == 2048 * 1024 * 2);
  CHECK(traffic.to_l1[other(outer)] == 16 * 2048 * 1024 * 2);
}

TEST_CASE("one copy of MX scales serves several windows when L1 has room") {
  const Tiling tiling = choice_for("soc=950 m=64 n=64 k=65536 dtype=float8_e4m3fn mx trans_b cores=1 base_k=256");
  for (const Side side : kSides) CHECK(mx_factors(tiling, side).k > 1);
}

TEST_CASE("a pin overrides only the convention that it contradicts") {
  const Tiling odd_k = choice_for("m=1000 n=2000 k=3000 base_k=48");
  CHECK(odd_k.baseK == 48);
  CHECK((odd_k.singleCoreM % 16 == 0 || odd_k.singleCoreM == 1000));
  CHECK(odd_k.dbL0A * odd_k.dbL0B == 4);
  const Tiling odd_cut = choice_for("m=1000 n=2000 k=3000 single_m=171");
  CHECK(std::has_single_bit(static_cast<uint32_t>(odd_cut.baseK)));
  CHECK(choice_for("m=1000 n=4096 k=512 base_m=96").singleCoreM % 96 == 0);
}

TEST_CASE("large shapes get the recommended block, and small ones few cores") {
  for (const char* large : {"m=4096 n=4096 k=4096 dtype_c=fp16", "m=8192 n=7168 k=2048 trans_b soc=910b3 dtype_c=fp16",
                            "m=4096 n=8192 k=4096 format_a=nz format_b=nz dtype_c=fp16 distribution=cyclic"}) {
    INFO(large);
    const Tiling tiling = choice_for(large);
    CHECK(is_recommended_block(tiling.baseM, tiling.baseN));
  }
  CHECK(choice_for("m=32 n=32 k=32").usedCoreNum <= 2);
}

TEST_CASE("each way of leaving a convention is named") {
  const Problem problem = problem_of("m=1024 n=1024 k=1024");
  const std::string usual =
      "singleCoreM=256 singleCoreN=512 baseM=128 baseN=256 baseK=64 stepKa=4 depthA1=8 stepKb=4 depthB1=8 dbL0A=2 "
      "dbL0B=2 ";
  CHECK(is_conventional(problem, tiling_of(problem, usual)));
  for (const auto& [edit, words] : {std::pair{"singleCoreM=171", "singleCoreM 171 is not a multiple of 16"},
                                    {"baseK=48 stepKa=8 depthA1=16", "baseK 48 is no power of two"},
                                    {"dbL0A=1", "not double-buffered"},
                                    {"depthB1=4", "B streams along K through a single L1 buffer"},
                                    {"baseN=160", "B's rows are copied in pieces of 320 bytes"}}) {
    const std::vector<std::string> left = departures(problem, tiling_of(problem, usual + edit));
    REQUIRE(left.size() == 1);
    CHECK_THAT(left[0], has(words));
  }
}

TEST_CASE("the chooser's bounds are bounds") {
  const auto expect_bounded = [](const Problem& problem, const Tiling& tiling) {
    const Rates rates = rates_of(problem);
    const Stages stages = stages_of(rates, tiling);
    const Cost cost = stages.total();
    const int64_t items = product(block_count(problem, tiling), problem.batch);
    const GridBound bound(rates, stages.grid);
    CHECK(SizeBound(rates).least_cost(stages.grid.size, items, std::min<int64_t>(items, tiling.usedCoreNum)) <= cost);
    CHECK(bound.least_cost() <= cost);
    const Cost feeds = bound.least_feeds(tiling.baseM, tiling.baseN);
    CHECK(bound.least_cost(tiling.baseM, tiling.baseN, feeds) <= cost);
    CHECK(bound.least_cost(stages.block, stages.compute, feeds) <= cost);
  };
  for_each_legal(7, 400, expect_bounded);
  for_each_chosen(8, 20000, 600, expect_bounded);
}

TEST_CASE("fewer cores, one more row or no split-K seldom give a better estimate") {
  std::mt19937_64 engine(9);
  int unsteady = 0;
  for (int i = 0; i < 1000; ++i)
    unsteady += tools::unsteadiness_of(tools::usual_request(engine), engine).gain > 1.03 ? 1 : 0;
  CHECK(unsteady <= 4);
}

}  // namespace tilingcalc::test
