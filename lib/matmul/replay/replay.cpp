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

}  // namespace

Replay replay(const Problem& problem, const Tiling& tiling, const ReplayLimits& limits) {
  try {
    Machine machine(problem, true, limits.steps);
    run_kernel(problem, tiling, machine, nullptr);
    ReplayResult result = ReplayResult::counted;
    if (is_small(problem, machine.counts, limits)) {
      machine = Machine(problem, false, limits.steps);
      Matrices matrices(problem);
      run_kernel(problem, tiling, machine, &matrices);
      matrices.compare_with_plain_product();
      result = machine.unchecked.empty() ? ReplayResult::exact : ReplayResult::partial;
    }
    // Misplaced data is a fault even if the small integers gave the right sum by chance.
    if (!machine.misplaced.empty()) throw Stop(machine.misplaced);
    return {result, {}, machine.counts, machine.reserved, machine.unchecked};
  } catch (const Stop& fault) {
    return {ReplayResult::wrong, fault.what()};
  } catch (const OutOfSteps&) {
    return {ReplayResult::skipped};
  }
}

}  // namespace tilingcalc
