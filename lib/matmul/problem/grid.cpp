#include "tilingcalc/matmul/problem/grid.hpp"

#include <algorithm>

#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/weight_only.hpp"

namespace tilingcalc {

int64_t cores_for(const Problem& problem, int64_t blocks) {
  if (problem.pinned_cores != 0) return problem.pinned_cores;
  // The host cannot know how many blocks the groups will make.
  if (problem.is_grouped()) return problem.cores;
  // The matrices of one IterateBatch call stay on one core.
  const int64_t calls = problem.iterates_batch() ? ceil_div(problem.batch, problem.batch_num) : problem.batch;
  if (problem.is_cyclic() || blocks > problem.cores) return std::min(product(blocks, calls), problem.cores);
  // Under the static distribution a core keeps to one block, whichever matrix of the batch it is working on.
  return blocks * std::min(calls, problem.cores / blocks);
}

int64_t matrices_at_once(const Problem& problem, const Tiling& tiling) {
  return std::max<int64_t>(1, batch_num_of(problem, tiling));
}

int64_t call_count(const Problem& problem, const Tiling& tiling) {
  return product(block_count(problem, tiling), ceil_div(problem.batch, matrices_at_once(problem, tiling)));
}

int64_t block_dim_for(const Profile& chip, Mode mode, int64_t used_cores) {
  return ceil_div(used_cores, chip.cores_per_cube(mode));
}

int64_t partial_sum_bytes(const Problem& problem, const Tiling& tiling) {
  if (problem.weight_only || !problem.deterministic || !splits_k(problem, tiling)) return 0;
  return product(blocks_along(problem, tiling, Axis::k), problem.batch, problem.size[Axis::m], problem.size[Axis::n],
                 kAccumulatorBytes);
}

int64_t dequant_slot_bytes(const Problem& problem, const Tiling& tiling) {
  if (problem.weight_only || !problem.vector.on || problem.chip->matmul.fixpipe_reaches_ub) return 0;
  const int64_t slots_per_core = problem.is_grouped() ? 4 : 2;
  return product(slots_per_core, tiling.usedCoreNum, tiling.baseM, tiling.baseN, kAccumulatorBytes);
}

int64_t operator_workspace(const Problem& problem, const Tiling& tiling) {
  return sum(partial_sum_bytes(problem, tiling), dequant_slot_bytes(problem, tiling),
             weight_only_workspace(problem, tiling));
}

}  // namespace tilingcalc
