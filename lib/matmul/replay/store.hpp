// C's way from L0C to its place, in stores as wide as the kernel's.
#pragma once

#include <cstdint>

#include "tilingcalc/matmul/replay/matrices.hpp"
#include "tilingcalc/matmul/replay/stack.hpp"

namespace tilingcalc::replaying {

class Store : Part {
 public:
  // Reserves what the way out takes of UB and L1.
  explicit Store(const Part& part);

  // Turns to a core's block of one matrix.
  void start(int64_t matrix, const Span& core_columns);
  // Writes a base block, whose `sums` lie row by row. Throws Stop when a store leaves the core's columns.
  void write(const Span& rows, const Span& columns, const int32_t* sums);

 private:
  void reserve_ub();
  // How many columns a store of `width` touches.
  int64_t stored_width(int64_t width);

  // How the kernel believes C is stored, going by the tiling's M and N.
  const Stack stored_;
  const bool adds_to_c_;
  // The columns that NZ and ND_ALIGN pad a row to a multiple of; 1 for other formats.
  const int64_t row_unit_;
  int64_t start_ = 0, columns_end_ = 0;
};

}  // namespace tilingcalc::replaying
