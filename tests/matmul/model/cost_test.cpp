// What a search may rely on, for any tiling of any problem on any profile.
#include "tilingcalc/matmul/model/cost.hpp"

#include <cmath>

#include "../replay_cases.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"

namespace tilingcalc {
namespace {

// Seeded problems, each with tilings whose fields are spread over the powers of two up to `largest`. Few are legal.
template <typename Visit>
void for_each_drawn(uint64_t seed, int64_t largest, const Visit& visit) {
  tools::RandomRequests requests(seed, largest);
  std::mt19937_64 engine(seed);
  const auto up_to = [&](int64_t most) { return narrow(most >> engine() % 12) - static_cast<int32_t>(engine() % 2); };
  for (int i = 0; i < 400; ++i) {
    const Request request = requests.next();
    const Problem problem = to_problem(request, target_of(request).chip);
    INFO(tools::settings_text(request));
    for (int draw = 0; draw < 5; ++draw) {
      Tiling tiling;
      for (const Field field : kFields) tiling[field] = std::max(1, up_to(engine() % 2 == 0 ? largest : 256));
      for (const Field field : {Field::dbL0A, Field::dbL0B, Field::dbL0C}) tiling[field] = 1 + tiling[field] % 2;
      tiling.iterateOrder %= 2;
      INFO(test::chosen_fields_text(tiling));
      visit(problem, tiling);
    }
  }
}

TEST_CASE("a second buffer never costs more") {
  for_each_drawn(2, 4096, [](const Problem& problem, Tiling tiling) {
    const Rates rates = rates_of(problem);
    tiling.dbL0A = tiling.dbL0C = 1;
    tiling.dbL0B = 2;
    tiling.depthA1 = tiling.stepM * tiling.stepKa;
    tiling.depthB1 = tiling.stepN * tiling.stepKb;
    for (const Field field : {Field::dbL0A, Field::dbL0C, Field::depthA1, Field::depthB1}) {
      Tiling doubled = tiling;
      doubled[field] *= 2;
      INFO(name_of(field));
      REQUIRE(cost_of(rates, doubled) <= cost_of(rates, tiling));
    }
  });
}

TEST_CASE("no tiling beats the roofline or the peak of the cores that it launches, and no pipe outlasts the kernel") {
  for_each_drawn(3, 1 << 16, [](const Problem& problem, const Tiling& tiling) {
    const Estimate result = estimate(problem, tiling);
    const Roofline roof = roofline(problem);
    REQUIRE(result.time_us >= std::max(roof.cube_us, 0.99 * roof.memory_us));
    const int64_t cubes = ceil_div(tiling.usedCoreNum, problem.chip->cores_per_cube(problem.mode));
    REQUIRE(result.time_us * static_cast<double>(cubes) >=
            roof.cube_us * static_cast<double>(problem.chip->cube_cores));
    REQUIRE(result.pipe_us[result.bound] == std::ranges::max(result.pipe_us));
    REQUIRE(result.time_us >= 0.999 * (result.pipe_us[result.bound] + result.startup_us + result.reduction_us));
  });
}

TEST_CASE("any tiling has a finite time on a profile at the ends of its ranges") {
  std::mt19937_64 engine(4);
  for_each_drawn(4, limits::kMaxSize, [&](Problem problem, const Tiling& tiling) {
    auto chip = std::make_shared<Profile>(*problem.chip);
    const auto either = [&](int64_t least, int64_t most) { return engine() % 2 == 0 ? least : most; };
#define X(name, least, most, usual) chip->timing.name = either(least, most);
    TILINGCALC_TIMING_FIELDS(X)
#undef X
    chip->clock_mhz = either(1, 1'000'000);
    chip->cube_cores = either(1, 1024);
    chip->l2_size = either(0, int64_t{1} << 50);
    problem.chip = chip;
    const Estimate result = estimate(problem, tiling);
    REQUIRE(std::isfinite(result.time_us));
    REQUIRE(result.time_us > 0);
    REQUIRE(std::ranges::min(result.pipe_us) >= 0);
    REQUIRE(result.cube_utilisation <= 1);
  });
}

}  // namespace
}  // namespace tilingcalc
