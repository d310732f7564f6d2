// `search_gap [COUNT [LARGEST [SEED]]]` holds the wide search against the exhaustive one on COUNT seeded requests
// that have a tiling, with M, N and K up to LARGEST. It fails unless 99% are within 1% and all are within 5%.

#include <fmt/core.h>

#include <algorithm>

#include "common/random_requests.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {
namespace {

int run(int64_t count, int64_t largest, int64_t seed) {
  RandomRequests requests(static_cast<uint64_t>(seed), largest);
  int64_t compared = 0, too_large = 0, over_1 = 0, over_5 = 0;
  double worst = 0, total = 0;
  while (compared + too_large < count) {
    const Request request = requests.next();
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer wide = solve(problem, {.wide = true});
    if (!wide.best) continue;
    try {
      const double best = solve(problem, {.exhaustive = true}).best.value().estimate.time_us;
      const double gap = 100 * (wide.best->estimate.time_us / best - 1);
      if (gap > 1) fmt::print(stderr, "{:.1f}% above on {}\n", gap, settings_text(request));
      ++compared;
      over_1 += gap > 1 ? 1 : 0;
      over_5 += gap > 5 ? 1 : 0;
      worst = std::max(worst, gap);
      total += gap;
    } catch (const InputError&) {
      ++too_large;
    }
  }
  if (compared == 0) throw std::runtime_error("every request is too large for the exhaustive search");
  fmt::print("{} requests compared, {} too large for the exhaustive search\n", compared, too_large);
  fmt::print("{} within 1%, {} within 5%; mean gap {:.2f}%, worst {:.2f}%\n", compared - over_1, compared - over_5,
             total / compared, worst);
  return over_1 * 100 <= compared && over_5 == 0 ? 0 : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  if (argc > 4) throw std::invalid_argument("usage: search_gap [COUNT [LARGEST [SEED]]]");
  const auto argument = [&](int index, int64_t fallback) {
    return index < argc ? tilingcalc::parse_integer(argv[index], 1, tilingcalc::limits::kMaxSize) : fallback;
  };
  return tilingcalc::tools::run(argument(1, 1000), argument(2, 2048), argument(3, 1));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
