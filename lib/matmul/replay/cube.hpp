// The cube and L0C: one base block of C is summed up at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "tilingcalc/matmul/replay/queues.hpp"

namespace tilingcalc::replaying {

class Cube : Part {
 public:
  // Reserves L0C and the bias's buffers.
  explicit Cube(const Part& part);

  // Turns to a new call of the kernel.
  void start() { ring_.clear(); }
  // Takes the next buffer of L0C for these rows and columns of C, and fills it with the bias.
  void open(const Span& rows, const Span& columns);
  // Adds the product of two blocks that lie row by row along M and N, each row `k` long.
  void mmad(const int8_t* a, const int8_t* b, int64_t k);
  // Row by row.
  const int32_t* sums() const { return sums_.data(); }

 private:
  void reserve_for_bias();

  L0Ring ring_;
  int64_t rows_ = 0, columns_ = 0;
  std::vector<int32_t> sums_;
  SidePair<std::vector<int16_t>> widened_{};
};

}  // namespace tilingcalc::replaying
