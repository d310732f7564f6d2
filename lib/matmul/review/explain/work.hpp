// How a tiling shares the work between cores, and how much of that work is waste.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilingcalc/matmul/model/rates.hpp"

namespace tilingcalc {

// Global memory is fastest at addresses that are multiples of this many bytes.
inline constexpr int64_t kFastAlignment = kLineBytes;

// A block of one matrix of the batch or, with IterateBatch, of the neighbouring matrices that one call takes.
// Items are numbered along M first, then N, K and the batch, and core i takes
// items i, i + usedCoreNum and so on. In a grouped matmul `matrix` is the group, and N moves fastest.
struct WorkItem {
  int64_t matrix = 0, matrices = 1;
  PerAxis<int64_t> index{}, size{}, start{};
};

// The core that takes a block of the first matrix. The problem must not be grouped.
int64_t core_of(const Problem& problem, const Tiling& tiling, const PerAxis<int64_t>& index);

struct Work {
  PerAxis<int64_t> blocks{};
  double items = 0;
  int64_t busy_cores = 0, idle_cores = 0;  // of those allowed
  // An even share of the multiplications between the cores allowed, over the busiest core's share.
  double balance = 0;
  // The part of the cube's work that is spent on filling tails up to whole fractals.
  double padding = 0;
  // How many times the average element is copied into L1, and the bytes of those copies.
  SidePair<double> loads{}, loaded_bytes{};
  // The power of two, up to kFastAlignment bytes, at whose multiples every copied row starts.
  SidePair<int64_t> row_alignment{};
};

Work work_of(const Problem& problem, const Tiling& tiling);

struct GroupRow {
  int64_t first_row = 0, rows = 0;
  int64_t blocks = 0;
  int64_t first_core = 0;
  double padding = 0;  // the share of its cube work that fills its last fractal
};

// One for each group of a grouped matmul.
std::vector<GroupRow> group_table(const Problem& problem, const Tiling& tiling);

// What a kernel should compute for a core's first item.
struct CoreRow {
  int64_t core = 0;
  double items = 0;
  WorkItem first;
  // The last base block along each axis.
  PerAxis<int64_t> base_tail{};
  // In elements, and in each operand's own format.
  SidePair<int64_t> input_offset{};
  int64_t c_offset = 0;
  std::optional<int64_t> bias_offset;
};

// One for each core that the chip has and that gets work.
std::vector<CoreRow> core_rows(const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
