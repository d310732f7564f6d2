#include "tilingcalc/matmul/replay/replay.hpp"

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/replay/kernel.hpp"

namespace tilingcalc {
namespace {

using namespace replaying;

bool is_small(const Problem& problem, const ReplayCounts& counts, const ReplayLimits& limits) {
  const auto& size = problem.size;
  return product(size[Axis::m], size[Axis::n], size[Axis::k], problem.batch) <= limits.multiplications &&
         stored_elements(problem) <= limits.stored_elements &&
         counts.mte1().bytes <= static_cast<double>(limits.l0_bytes) &&
         counts.mmads <= static_cast<double>(limits.mmads);
}

Replay multiplied(const Problem& problem, const Tiling& tiling, const ReplayLimits& limits) {
  Machine machine(problem, false, limits.steps);
  Matrices matrices(problem);
  run_kernel(problem, tiling, machine, &matrices);
  matrices.compare_with_plain_product();
  // Small integers can give the right sum by chance.
  if (!machine.misplaced.empty()) throw Stop(machine.misplaced);
  const ReplayResult result = machine.unchecked.empty() ? ReplayResult::exact : ReplayResult::partial;
  return {result, {}, machine.counts, machine.reserved, machine.unchecked};
}

}  // namespace

Replay replay(const Problem& problem, const Tiling& tiling, const ReplayLimits& limits) {
  try {
    Machine counter(problem, true, limits.steps);
    run_kernel(problem, tiling, counter, nullptr);
    if (is_small(problem, counter.counts, limits)) return multiplied(problem, tiling, limits);
    if (!counter.misplaced.empty()) throw Stop(counter.misplaced);
    return {ReplayResult::counted, {}, counter.counts, counter.reserved, counter.unchecked};
  } catch (const Stop& fault) {
    return {ReplayResult::wrong, fault.what()};
  } catch (const OutOfSteps&) {
    return {ReplayResult::skipped};
  }
}

}  // namespace tilingcalc
