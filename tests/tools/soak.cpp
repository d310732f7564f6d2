// `soak COUNT [SEED]` tiles seeded requests from the whole request space. Each answer must keep the rules, and each
// refusal must stand against tilings drawn at random, with none of the tiler's reasoning about which are worth trying.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "common/random_requests.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {
namespace {

constexpr int kDrawsPerRefusal = 500;

class Guesser {
 public:
  explicit Guesser(uint64_t seed) : engine_(seed) {}

  Tiling guess(const Problem& problem) {
    Tiling tiling;
    int64_t cores_left = problem.cores;
    const int64_t first = below(3);
    for (int64_t turn = 0; turn < 3; ++turn) {
      const Axis axis = kAxes[(first + turn) % 3];
      const int64_t size = problem.size[axis];
      const int64_t most_parts = axis == Axis::k && !problem.split_k ? 1 : problem.is_cyclic() ? size : cores_left;
      const int64_t parts = below(2) == 0 ? most_parts : 1 + below(most_parts);
      // No rule says so, but a cut of K must not part elements from their MX scales or sparse indices.
      const int64_t least_unit =
          std::lcm(problem.align[axis], axis == Axis::k && (problem.mx || problem.sparse) ? 64 : 1);
      const int64_t unit = below(3) == 0 ? least_unit : least_unit << below(7);
      const int64_t single = within(problem.single[axis], std::min(size, round_up(ceil_div(size, parts), unit)));
      tiling[kSingleFields[axis]] = narrow(single);
      cores_left = std::max<int64_t>(1, cores_left / ceil_div(size, single));
      const int64_t base = below(2) == 0 ? 1 : ceil_div(single, 1 + below(3));
      tiling[kBaseFields[axis]] =
          narrow(within(problem.base[axis], round_up(std::max(base, problem.base[axis].least), 8 << below(4))));
    }
    const bool plain = problem.schedule == Schedule::inner;
    for (const SideFields& fields : kSideFields) {
      tiling[fields.step] = narrow(plain ? 1 : 1 + below(3));
      tiling[fields.step_k] = narrow(plain ? 1 : std::min<int64_t>(3, k_blocks(tiling)));
      tiling[fields.depth] = tiling[fields.step] * tiling[fields.step_k];
    }
    tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 1;
    tiling.iterateOrder = narrow(below(2));
    tiling.usedCoreNum = narrow(cores_for(problem, tiling));
    derive_fields(problem, tiling);
    return tiling;
  }

 private:
  int64_t below(int64_t count) { return static_cast<int64_t>(engine_() % static_cast<uint64_t>(count)); }
  static int64_t within(const SizeLimits& limits, int64_t size) {
    return limits.pin != 0 ? limits.pin : std::min(size, limits.most);
  }

  std::mt19937_64 engine_;
};

// A guess counts only if it keeps every rule, warnings included.
bool guesses_a_tiling(const Problem& problem, Guesser& guesser) {
  for (int draw = 0; draw < kDrawsPerRefusal; ++draw) {
    if (breaks_of(problem, guesser.guess(problem)).none()) return true;
  }
  return false;
}

int run(int64_t count, uint64_t seed) {
  RandomRequests requests(seed);
  Guesser guesser(seed);
  int64_t tiled = 0, warned = 0, unsupported = 0, unfit = 0, faults = 0, controls = 0, controls_found = 0;
  for (int64_t i = 0; i < count; ++i) {
    const Request request = requests.next();
    const auto fault = [&](const char* what) {
      if (++faults <= 20) fmt::print("{}: {}\n", what, settings_text(request));
    };
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    if (answer.best) {
      const Breaks breaks = breaks_of(problem, answer.best->tiling);
      ++(breaks.warnings == 0 ? tiled : warned);
      if (breaks.errors != 0) fault("illegal");
      if (breaks.warnings != 0 && guesses_a_tiling(problem, guesser)) fault("needless warning");
      // Shows how likely the guesser is to notice a wrong refusal.
      if (breaks.none() && i % 100 == 0) {
        ++controls;
        controls_found += guesses_a_tiling(problem, guesser) ? 1 : 0;
      }
    } else if (!is_supported(problem)) {
      ++unsupported;
    } else {
      ++unfit;
      if (guesses_a_tiling(problem, guesser)) fault("wrongly refused");
    }
  }
  fmt::print("{} requests: {} tiled cleanly, {} with a forced warning, {} break a request rule, {} fit no tiling\n",
             count, tiled, warned, unsupported, unfit);
  fmt::print("{} faults; {} random guesses find a tiling for {} of {} requests known to have one\n", faults,
             kDrawsPerRefusal, controls_found, controls);
  return faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  using tilingcalc::parse_integer;
  if (argc < 2 || argc > 3) throw std::invalid_argument("usage: soak COUNT [SEED]");
  return tilingcalc::tools::run(parse_integer(argv[1], 1, INT64_MAX),
                                argc == 3 ? parse_integer(argv[2], 0, INT64_MAX) : 1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
