// Global memory during a replay: seeded small integers in A, B and the bias, stored as the request says, and C.
#pragma once

#include <cstdint>
#include <vector>

#include "tilingcalc/matmul/problem.hpp"

namespace tilingcalc::replaying {

int32_t dot(const int8_t* left, const int8_t* right, int64_t length);

// Of A, B and C with all their batches. Saturates.
int64_t stored_elements(const Problem& problem);

class Matrices {
 public:
  explicit Matrices(const Problem& problem);

  // By the matrix of C that is being computed, and the offset within a matrix. Both throw Fault beyond its end.
  int8_t input(Side side, int64_t matrix, int64_t offset) const;
  int32_t& c(int64_t matrix, int64_t offset);
  int8_t bias(int64_t column) const { return bias_[column]; }

  // Throws Fault unless C is the plain product.
  void compare_with_plain_product();

 private:
  // Row by row along M or N, each row all of K.
  std::vector<int8_t> unpacked(Side side, int64_t matrix) const;

  const Problem& problem_;
  SidePair<int64_t> input_elements_{};
  int64_t c_elements_;
  SidePair<std::vector<int8_t>> input_{};
  std::vector<int8_t> bias_;
  std::vector<int32_t> c_;
};

}  // namespace tilingcalc::replaying
