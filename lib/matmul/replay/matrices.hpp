// Global memory during a replay: seeded small integers in A, B, their scales and the bias, stored as the request says,
// and C.
#pragma once

#include <cstdint>
#include <vector>

#include "tilingcalc/matmul/replay/stack.hpp"

namespace tilingcalc::replaying {

// One MX scale serves this many elements along K.
inline constexpr int64_t kElementsPerScale = 32;

// The number of elements in all matrices of A, B and C. It saturates.
int64_t stored_elements(const Problem& problem);

class Matrices {
 public:
  explicit Matrices(const Problem& problem);

  int8_t bias(int64_t column) const { return bias_[column]; }
  // The MX scale for a row of A or a column of B.
  int8_t scale(Side side, int64_t own, int64_t group) const { return scales_[side][own * scale_groups_ + group]; }

  // Gives a rectangle of the matrix that starts at `start`, row by row along M or N. Throws Stop beyond the last
  // matrix.
  std::vector<int8_t> read(Side side, int64_t start, const Storage& storage, const Span& own, const Span& k) const;
  // Gives the address of `length` elements of C. Throws Stop beyond the last matrix.
  int32_t* outputs(int64_t start, int64_t length);
  // What a kernel that splits K does before it adds to C.
  void zero_c();

  // Throws Stop unless C is the plain product.
  void compare_with_plain_product();

 private:
  // An input with its scales applied, row by row along M or N. Each row is all of K.
  std::vector<int8_t> unpacked(Side side, int64_t matrix) const;
  // Compares the rows of C from `first` up to `end`. `matrix` says which B they were multiplied by.
  void compare_rows(const std::vector<int8_t>& a, int64_t matrix, const std::vector<int32_t>& c, int64_t first,
                    int64_t end) const;

  const Problem& problem_;
  SidePair<std::vector<int8_t>> input_{};
  std::vector<int8_t> bias_;
  std::vector<int32_t> c_;
  int64_t scale_groups_;
  SidePair<std::vector<int8_t>> scales_{};
};

}  // namespace tilingcalc::replaying
