// How a tiling cuts the problem between cores, and what launching it takes. The per-core sizes must be positive.
#pragma once

#include <cstdint>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

inline int64_t blocks_along(const Problem& problem, const Tiling& tiling, Axis axis) {
  if (axis == Axis::m && problem.is_grouped())
    return row_blocks(problem.group_rows, as_dealt(problem, tiling).singleCoreM).count;
  return ceil_div(problem.size[axis], tiling.single(axis));
}

// The number of per-core blocks in one matrix. It saturates.
inline int64_t block_count(const Problem& problem, const Tiling& tiling) {
  return product(blocks_along(problem, tiling, Axis::m), blocks_along(problem, tiling, Axis::n),
                 blocks_along(problem, tiling, Axis::k));
}

// The matrices of a batch that one call of Iterate or IterateBatch computes.
int64_t matrices_at_once(const Problem& problem, const Tiling& tiling);
// How often the kernel calls Iterate or IterateBatch, on all cores together. The cores take these calls in turn.
int64_t call_count(const Problem& problem, const Tiling& tiling);

inline bool splits_k(const Problem& problem, const Tiling& tiling) {
  return tiling.singleCoreK < problem.size[Axis::k];
}

// Base blocks along the core's K.
inline int64_t k_blocks(const Tiling& tiling) { return ceil_div(tiling.singleCoreK, tiling.baseK); }

// The usedCoreNum that goes with this many blocks of each matrix: as many cores as have work.
int64_t cores_for(const Problem& problem, int64_t blocks);
inline int64_t cores_for(const Problem& problem, const Tiling& tiling) {
  return cores_for(problem, block_count(problem, tiling));
}

// In mix mode usedCoreNum counts vector cores, and the launch counts the cube cores that they share.
int64_t block_dim_for(const Profile& chip, Mode mode, int64_t used_cores);

// The operator's own part of workspace 0 is a deterministic split-K's partial results, and the slots in which base
// blocks await the vector cores. All three saturate.
int64_t partial_sum_bytes(const Problem& problem, const Tiling& tiling);
int64_t dequant_slot_bytes(const Problem& problem, const Tiling& tiling);
int64_t operator_workspace(const Problem& problem, const Tiling& tiling);

// The size of workspace 0: the system's part and the operator's.
inline uint64_t workspace_for(const Problem& problem, const Tiling& tiling) {
  return static_cast<uint64_t>(problem.chip->system_workspace) + operator_workspace(problem, tiling);
}

}  // namespace tilingcalc
