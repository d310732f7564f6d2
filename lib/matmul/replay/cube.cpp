#include "tilingcalc/matmul/replay/cube.hpp"

#include <algorithm>

#include "tilingcalc/matmul/replay/stack.hpp"

namespace tilingcalc::replaying {
namespace {

// Compilers vectorise a loop over 16-bit products at -O2 once its length is a known multiple of the lanes.
constexpr int64_t kProductLanes = 8, kColumnsAtOnce = 4;

void widen(const int8_t* block, int64_t rows, int64_t k, std::vector<int16_t>& wide) {
  const int64_t pitch = round_up(k, kProductLanes);
  wide.assign(round_up(rows, kColumnsAtOnce) * pitch, 0);
  for (int64_t row = 0; row < rows; ++row) std::copy_n(block + row * k, k, &wide[row * pitch]);
}

std::array<int32_t, kColumnsAtOnce> four_dots(const int16_t* a, const int16_t* b, int64_t lane_groups) {
  const int64_t pitch = lane_groups * kProductLanes;
  int32_t first = 0, second = 0, third = 0, fourth = 0;
  for (int64_t i = 0; i < pitch; ++i) {
    first += a[i] * b[i];
    second += a[i] * b[pitch + i];
    third += a[i] * b[2 * pitch + i];
    fourth += a[i] * b[3 * pitch + i];
  }
  return {first, second, third, fourth};
}

// The outer product keeps two blocks of C where the inner keeps one.
int64_t blocks_together(const Problem& problem) { return problem.schedule == Schedule::outer ? 2 : 1; }

// Norm uses one buffer whatever dbL0C says, unless it scales.
L0Ring accumulator_ring(const Problem& problem, const Tiling& tiling) {
  const int64_t buffers = problem.kernel_template == Template::norm && !problem.mx ? 1 : tiling.dbL0C;
  return {problem, Buffer::l0c, buffers * blocks_together(problem), kAccumulatorBytes * tiling.baseM * tiling.baseN};
}

}  // namespace

Cube::Cube(const Part& part) : Part(part), ring_(accumulator_ring(problem_, tiling_)) {
  machine_.reserve(Buffer::l0c, kAccumulatorBytes * tiling_.baseM * tiling_.baseN * ring_.slots(), "C");
  if (tiling_.isBias == 1) reserve_for_bias();
}

void Cube::reserve_for_bias() {
  const Bias& bias = problem_.bias;
  const int64_t block_row = bytes_of(tiling_.baseN, bias.bits), core_row = bytes_of(tiling_.singleCoreN, bias.bits);
  if (bias.position == Position::vecout) machine_.reserve(Buffer::ub, core_row, "the bias");
  if (!problem_.chip->has_bias_table()) return machine_.reserve(Buffer::ub, block_row, "the bias");

  // Two blocks along N that run together have a row each.
  int64_t in_l1 = block_row * (tiling_.iterateOrder == 0 ? blocks_together(problem_) : 1);
  if (bias.position == Position::tscm) in_l1 = std::max(block_row, core_row);
  if (calls_iterate_batch(problem_, tiling_)) {
    in_l1 = product(tiling_.BatchNum, bytes_of(round_up(tiling_.singleCoreN, kFractal), bias.bits));
  }
  machine_.reserve(Buffer::l1, in_l1, "the bias");
  machine_.reserve(Buffer::bt, tiling_.baseN * kAccumulatorBytes, "the bias");
}

void Cube::open(const Span& rows, const Span& columns) {
  // An MX mmad writes all of the squares that its inputs were transposed in.
  const auto written = [&](Side side, int64_t size) {
    const Operand& operand = problem_.input[side];
    return round_up(size, problem_.mx && !operand.k_inner ? operand.square : kFractal);
  };
  ring_.place(written(Side::a, rows.size) * written(Side::b, columns.size) * kAccumulatorBytes);

  const bool has_bias = tiling_.isBias == 1;
  if (has_bias && problem_.bias.position != Position::tscm) {
    machine_.count(machine_.counts.bias, columns.size, problem_.bias.bits);
  }
  if (matrices_ == nullptr) return;
  rows_ = rows.size;
  columns_ = columns.size;
  sums_.assign(rows_ * columns_, 0);
  for (int64_t m = 0; has_bias && m < rows_; ++m) {
    for (int64_t n = 0; n < columns_; ++n) sums_[m * columns_ + n] += matrices_->bias(columns.start + n);
  }
}

void Cube::mmad(const int8_t* a, const int8_t* b, int64_t k) {
  machine_.count_mmad();
  if (matrices_ == nullptr) return;
  widen(a, rows_, k, widened_[Side::a]);
  widen(b, columns_, k, widened_[Side::b]);
  const int64_t lane_groups = ceil_div(k, kProductLanes), pitch = lane_groups * kProductLanes;
  for (int64_t m = 0; m < rows_; ++m) {
    for (int64_t n = 0; n < columns_; n += kColumnsAtOnce) {
      const auto dots = four_dots(&widened_[Side::a][m * pitch], &widened_[Side::b][n * pitch], lane_groups);
      for (int64_t i = 0; i < std::min(kColumnsAtOnce, columns_ - n); ++i) sums_[m * columns_ + n + i] += dots[i];
    }
  }
}

}  // namespace tilingcalc::replaying
