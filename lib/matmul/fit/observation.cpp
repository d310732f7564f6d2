#include "tilingcalc/matmul/fit/observation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/cost.hpp"

namespace tilingcalc {

void Observation::add(Problem problem, const Tiling* tiling) {
  problem.chip = chip;
  if (shape.empty())
    shape = fmt::format("{} x {} x {}", problem.size[Axis::m], problem.size[Axis::n], problem.size[Axis::k]);
  matmuls.push_back({std::move(problem), tiling != nullptr ? *tiling : Tiling(), tiling == nullptr});
  choose_again();
}

void Observation::choose_again() {
  for (TimedMatmul& matmul : matmuls) {
    if (!matmul.is_ours) continue;
    const Answer answer = solve(matmul.problem, {.wants_estimates = false});
    if (!answer.best) throw InputError(answer.findings.front().message);
    matmul.tiling = answer.best->tiling;
  }
}

double Observation::estimated_us() const {
  double total = other_us;
  for (const TimedMatmul& matmul : matmuls) {
    const Rates rates = rates_of(matmul.problem);
    total += microseconds(matmul.problem, rates, cost_of(rates, matmul.tiling));
  }
  return total;
}

double percentile_of(std::vector<double> errors, int percentile) {
  if (errors.empty()) return 0;
  std::ranges::sort(errors);
  return 100 * errors[(errors.size() * percentile + 99) / 100 - 1];
}

}  // namespace tilingcalc
