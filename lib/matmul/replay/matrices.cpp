#include "tilingcalc/matmul/replay/matrices.hpp"

#include <fmt/core.h>

#include <random>

#include "tilingcalc/matmul/replay/machine.hpp"
#include "tilingcalc/matmul/storage.hpp"

namespace tilingcalc::replaying {
namespace {

// No product comes to this, so an element that the kernel missed stands out.
constexpr int32_t kUnwritten = INT32_MIN / 2;

// From -4 to 4, which every input type holds exactly, and never 0, so that a lost term shows.
std::vector<int8_t> small_integers(int64_t count, std::minstd_rand& engine) {
  std::vector<int8_t> values(count);
  for (int8_t& value : values) {
    const auto drawn = static_cast<int>(engine() >> 8 & 7);
    value = static_cast<int8_t>(drawn < 4 ? drawn - 4 : drawn - 3);
  }
  return values;
}

void expect_within(const char* name, int64_t offset, int64_t elements) {
  if (offset < elements) return;
  throw Fault(fmt::format("the kernel reaches element {} of {}, which has {}", offset, name, elements));
}

}  // namespace

int32_t dot(const int8_t* left, const int8_t* right, int64_t length) {
  constexpr int64_t kLanes = 16;  // a loop of fixed length is vectorised at -O2
  int32_t total = 0;
  int64_t i = 0;
  for (; i + kLanes <= length; i += kLanes) {
    for (int64_t lane = 0; lane < kLanes; ++lane) total += left[i + lane] * right[i + lane];
  }
  for (; i < length; ++i) total += left[i] * right[i];
  return total;
}

int64_t stored_elements(const Problem& problem) {
  int64_t total = product(storage_of_c(problem).elements(), problem.batch);
  for (const Operand& operand : problem.input)
    total = sum(total, product(storage_of(operand).elements(), operand.batch));
  return total;
}

Matrices::Matrices(const Problem& problem)
    : problem_(problem), c_elements_(storage_of_c(problem).elements()), c_(c_elements_ * problem.batch, kUnwritten) {
  std::minstd_rand engine;
  for (const Side side : kSides) {
    input_elements_[side] = storage_of(problem.input[side]).elements();
    input_[side] = small_integers(input_elements_[side] * problem.input[side].batch, engine);
  }
  bias_ = small_integers(problem.size[Axis::n], engine);
}

int8_t Matrices::input(Side side, int64_t matrix, int64_t offset) const {
  expect_within(name_of(side), offset, input_elements_[side]);
  return input_[side][matrix_of(problem_, side, matrix) * input_elements_[side] + offset];
}

int32_t& Matrices::c(int64_t matrix, int64_t offset) {
  expect_within("C", offset, c_elements_);
  return c_[matrix * c_elements_ + offset];
}

std::vector<int8_t> Matrices::unpacked(Side side, int64_t matrix) const {
  const Storage storage = storage_of(problem_.input[side]);
  std::vector<int8_t> rows;
  for (int64_t own = 0; own < problem_.extent(side); ++own) {
    for (int64_t k = 0; k < problem_.size[Axis::k]; ++k) rows.push_back(input(side, matrix, storage.offset(own, k)));
  }
  return rows;
}

void Matrices::compare_with_plain_product() {
  const Storage storage = storage_of_c(problem_);
  const int64_t k = problem_.size[Axis::k];
  for (int64_t matrix = 0; matrix < problem_.batch; ++matrix) {
    const std::vector<int8_t> a = unpacked(Side::a, matrix), b = unpacked(Side::b, matrix);
    for (int64_t m = 0; m < problem_.size[Axis::m]; ++m) {
      for (int64_t n = 0; n < problem_.size[Axis::n]; ++n) {
        const int32_t plain = dot(&a[m * k], &b[n * k], k) + (problem_.bias.on ? bias(n) : 0);
        const int32_t replayed = c(matrix, storage.offset(m, n));
        if (replayed == plain) continue;
        throw Fault(fmt::format("C[{}, {}]{} is {}, but the plain product has {}", m, n,
                                problem_.batch > 1 ? fmt::format(" of matrix {}", matrix) : "",
                                replayed == kUnwritten ? "never written" : std::to_string(replayed), plain));
      }
    }
  }
}

}  // namespace tilingcalc::replaying
