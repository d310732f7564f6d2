#include <cmath>

#include <bit>
#include "common/steadiness.hpp"
#include "replay_cases.hpp"
#include "requests.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/search/shortlist.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"

namespace tilingcalc::test {
namespace {

Tiling choice_for(const char* settings) { return solve(problem_of(settings)).best.value().tiling; }

}  // namespace

TEST_CASE("usual requests get conventional tilings, close to the wide search's by the model") {
  std::mt19937_64 engine(5);
  constexpr int kRequests = 300;
  double log_gap = 0;
  for (int i = 0; i < kRequests; ++i) {
    const Request request = tools::usual_request(engine);
    INFO(tools::settings_text(request));
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    const std::vector<std::string> left = departures(problem, answer.best.value().tiling);
    CAPTURE(left);
    CHECK(left.empty());
    CHECK(answer.notes.empty());
    const double wide_us = solve(problem, {.wide = true}).best.value().estimate.time_us;
    CHECK(wide_us <= answer.best->estimate.time_us);
    log_gap += std::log(answer.best->estimate.time_us / wide_us);
  }
  CHECK(std::exp(log_gap / kRequests) < 1.06);
}

TEST_CASE("a choice that leaves the conventions says so") {
  for_each_chosen(6, 3000, 400, [](const Problem& problem, const Tiling& tiling) {
    CHECK(is_conventional(problem, tiling) == solve(problem).notes.empty());
  });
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
    // The stages round down, each by less than a tick for every unit of K.
    const Cost cost = raised(stages.total(), 1);
    const int64_t items = product(block_count(problem, tiling), problem.batch);
    const GridBound bound(rates, stages.grid);
    CHECK(SizeBound(rates).least_cost(stages.grid.size, items, std::min<int64_t>(items, tiling.usedCoreNum)) <= cost);
    CHECK(bound.least_cost() <= cost);
    CHECK(bound.least_cost(tiling.baseM, tiling.baseN, bound.least_feeds(tiling.baseM, tiling.baseN)) <= cost);
  };
  for_each_legal(7, 400, expect_bounded);
  for_each_chosen(8, 20000, 600, expect_bounded);
}

TEST_CASE("fewer cores, one more row or no split-K seldom give a better estimate") {
  std::mt19937_64 engine(9);
  int unsteady = 0;
  for (int i = 0; i < 1000; ++i)
    unsteady += tools::unsteadiness_of(tools::usual_request(engine), engine).gain > 1.03 ? 1 : 0;
  CHECK(unsteady <= 8);
}

}  // namespace tilingcalc::test
