#include "tilingcalc/matmul/replay/matrices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace tilingcalc::replaying {
namespace {

// No product comes to this, so an element that the kernel missed stands out.
constexpr int32_t kUnwritten = INT32_MIN / 2;

// The values are -4 to 4, which every input type holds exactly. None is 0, so that a lost term shows.
std::vector<int8_t> small_integers(int64_t count, std::minstd_rand& engine) {
  std::vector<int8_t> values(count);
  for (int8_t& value : values) {
    const auto drawn = static_cast<int>(engine() >> 8 & 7);
    value = static_cast<int8_t>(drawn < 4 ? drawn - 4 : drawn - 3);
  }
  return values;
}

void expect_within(const char* name, int64_t end, int64_t elements) {
  if (end > elements)
    throw Stop(fmt::format("the kernel reaches element {} of {}, which has {}", end - 1, name, elements));
}

// The sum of each value times its weight, modulo 2^64.
template <typename Value>
uint64_t weighted_sum(const Value* values, const std::vector<uint64_t>& weights) {
  uint64_t total = 0;
  for (size_t i = 0; i < weights.size(); ++i) total += static_cast<uint64_t>(int64_t{values[i]}) * weights[i];
  return total;
}

}  // namespace

int64_t stored_elements(const Problem& problem) {
  int64_t total = product(storage_of_c(problem).elements(), problem.batch);
  for (const Operand& operand : problem.input)
    total = sum(total, product(storage_of(operand).elements(), operand.batch));
  return total;
}

Matrices::Matrices(const Problem& problem)
    : problem_(problem),
      c_(storage_of_c(problem).elements() * problem.batch, kUnwritten),
      scale_groups_(ceil_div(problem.size[Axis::k], kElementsPerScale)) {
  std::minstd_rand engine;
  for (const Side side : kSides) {
    input_[side] = small_integers(storage_of(problem.input[side]).elements() * problem.input[side].batch, engine);
    if (problem.mx) scales_[side] = small_integers(problem.extent(side) * scale_groups_, engine);
  }
  bias_ = small_integers(problem.size[Axis::n], engine);
}

std::vector<int8_t> Matrices::read(Side side, int64_t start, const Storage& storage, const Span& own,
                                   const Span& k) const {
  expect_within(name_of(side), sum(start, reach_of(storage, own, k)), std::ssize(input_[side]));
  return gathered(&input_[side][start], storage, own, k);
}

int32_t* Matrices::outputs(int64_t start, int64_t length) {
  expect_within("C", sum(start, length), std::ssize(c_));
  return &c_[start];
}

void Matrices::zero_c() { std::ranges::fill(c_, 0); }

std::vector<int8_t> Matrices::unpacked(Side side, int64_t matrix) const {
  const int64_t extent = problem_.extent(side), k = problem_.size[Axis::k];
  const Operand& operand = problem_.input[side];
  const auto [storage, stride] = stack_of(problem_, operand.format, storage_of(operand), operand.batch);
  std::vector<int8_t> rows = read(side, matrix_of(problem_, side, matrix) * stride, storage, {0, extent}, {0, k});
  for (int64_t own = 0; problem_.mx && own < extent; ++own) {
    for (int64_t i = 0; i < k; ++i) {
      rows[own * k + i] = static_cast<int8_t>(rows[own * k + i] * scale(side, own, i / kElementsPerScale));
    }
  }
  return rows;
}

void Matrices::compare_with_plain_product() {
  const Span rows{0, problem_.size[Axis::m]}, columns{0, problem_.size[Axis::n]};
  const auto [storage, stride] = stack_of(problem_, problem_.c.format, storage_of_c(problem_), problem_.batch);
  for (int64_t matrix = 0; matrix < problem_.batch; ++matrix) {
    const std::vector<int8_t> a = unpacked(Side::a, matrix);
    const std::vector<int32_t> c =
        gathered(outputs(matrix * stride, reach_of(storage, rows, columns)), storage, rows, columns);
    if (!problem_.is_grouped()) compare_rows(a, matrix, c, 0, rows.size);
    int64_t first = 0;
    for (int64_t group = 0; group < std::ssize(problem_.group_rows); first += problem_.group_rows[group++]) {
      if (problem_.group_rows[group] != 0) compare_rows(a, group, c, first, first + problem_.group_rows[group]);
    }
  }
}

// Freivalds' test: with random weights w, a row of C is right when C w equals A (B w). That takes no second product,
// and misses a wrong row less than once in 2^32 times. Only a row that fails is multiplied out.
void Matrices::compare_rows(const std::vector<int8_t>& a, int64_t matrix, const std::vector<int32_t>& c, int64_t first,
                            int64_t end) const {
  const int64_t columns = problem_.size[Axis::n], k = problem_.size[Axis::k];
  std::vector<uint64_t> weights(columns), weighted_b(k);
  std::ranges::generate(weights, std::mt19937_64());
  const uint64_t weighted_bias = problem_.bias.on ? weighted_sum(bias_.data(), weights) : 0;
  const std::vector<int8_t> b = unpacked(Side::b, matrix);
  for (int64_t n = 0; n < columns; ++n) {
    for (int64_t i = 0; i < k; ++i) weighted_b[i] += static_cast<uint64_t>(int64_t{b[n * k + i]}) * weights[n];
  }
  for (int64_t m = first; m < end; ++m) {
    const int32_t* const row = &c[m * columns];
    if (weighted_sum(row, weights) == weighted_sum(&a[m * k], weighted_b) + weighted_bias) continue;
    for (int64_t n = 0; n < columns; ++n) {
      const int32_t plain =
          std::inner_product(a.data() + m * k, a.data() + (m + 1) * k, &b[n * k], problem_.bias.on ? bias(n) : 0);
      if (row[n] == plain) continue;
      throw Stop(fmt::format("C[{}, {}]{} is {}, but the plain product has {}", m, n,
                             problem_.batch > 1 ? fmt::format(" of matrix {}", matrix) : "",
                             row[n] == kUnwritten ? "never written" : std::to_string(row[n]), plain));
    }
  }
}

}  // namespace tilingcalc::replaying
