// A grouped matmul multiplies each group of A's rows by a weight of its own. One tiling serves all groups: each is cut
// into blocks of baseM rows by singleCoreN columns, which are numbered through all groups and dealt to the cores in
// turn.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The typical rows of each group when every row is routed to a group at random. The largest group comes first.
std::vector<int32_t> typical_group_rows(int64_t rows, int64_t groups);

// The blocks along M of all groups. Groups without any rows count as one row, so that no figure is 0.
struct RowBlocks {
  int64_t count = 0, rows = 0;
  int64_t fractals = 0;  // of 16 rows, with each block's padding
  int64_t tallest = 0;
  int64_t groups = 0;  // that have rows
};
RowBlocks row_blocks(std::span<const int32_t> group_rows, int64_t height);

// The host cannot see the groups, so the struct's singleCoreM is all of M. This gives it the height of a block.
inline Tiling as_dealt(const Problem& problem, Tiling tiling) {
  if (problem.is_grouped() && tiling.baseM > 0) tiling.singleCoreM = std::min(tiling.singleCoreM, tiling.baseM);
  return tiling;
}

// The rows of A and C that are computed. The groups together may have fewer than M.
inline int64_t rows_computed(const Problem& problem) {
  return problem.is_grouped() ? row_blocks(problem.group_rows, limits::kMaxSize).rows : problem.size[Axis::m];
}
// How many matrices of this input are read. An empty group's weight is not.
inline int64_t matrices_read(const Problem& problem, Side side) {
  return problem.is_grouped() && side == Side::b ? row_blocks(problem.group_rows, limits::kMaxSize).groups
                                                 : problem.input[side].batch;
}
// How many elements of one matrix of this input are read.
inline int64_t elements_read(const Problem& problem, Side side) {
  return (side == Side::a ? rows_computed(problem) : problem.size[Axis::n]) * problem.size[Axis::k];
}

}  // namespace tilingcalc
