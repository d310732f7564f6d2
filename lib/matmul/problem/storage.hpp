// Where an element of a matrix is stored, in elements from the matrix's start. Elements are named by the problem's
// axes whatever the storage order: (M or N, K) in an input, and (M, N) in C.
#pragma once

#include <cstdint>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The stored columns are cut into strips of `width`, which lie one after another, each row by row. ND is one strip.
struct Storage {
  int64_t rows = 1, columns = 1, width = 1;  // with padding
  bool second_is_inner = true;

  int64_t elements() const { return rows * columns; }
  int64_t offset(int64_t first, int64_t second) const {
    const int64_t row = second_is_inner ? first : second, column = second_is_inner ? second : first;
    return column / width * rows * width + row * width + column % width;
  }
};

// The storage of an input whose sides are `extent` (its M or N) and `k`, or of an M x N output. Sizes are 1 to 2^31.
Storage storage_of(const Operand& operand, int64_t extent, int64_t k);
Storage storage_of(const Output& c, int64_t m, int64_t n);

inline Storage storage_of(const Operand& operand) { return storage_of(operand, operand.org, operand.org_k); }
inline Storage storage_of_c(const Problem& problem) {
  return storage_of(problem.c, problem.input[Side::a].org, problem.input[Side::b].org);
}

// Which of an input's matrices goes into matrix `index` of C: the smaller batch is broadcast over runs of the larger.
// In a grouped matmul the index is the group's.
inline int64_t matrix_of(const Problem& problem, Side side, int64_t index) {
  if (problem.is_grouped()) return side == Side::b ? index : 0;
  return index * problem.input[side].batch / problem.batch;
}

}  // namespace tilingcalc
