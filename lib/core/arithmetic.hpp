// Arithmetic on sizes, which are never negative. Sums and products saturate, so that a size made of hostile
// values compares as too large instead of wrapping.
#pragma once

#include <cstdint>

namespace tilingcalc {

inline constexpr int64_t kSaturated = INT64_MAX;

constexpr int64_t ceil_div(int64_t value, int64_t divisor) { return value / divisor + (value % divisor != 0 ? 1 : 0); }
constexpr int64_t round_up(int64_t value, int64_t multiple) { return ceil_div(value, multiple) * multiple; }
constexpr int64_t round_down(int64_t value, int64_t multiple) { return value / multiple * multiple; }

template <typename... Rest>
constexpr int64_t product(int64_t first, Rest... rest) {
  ((first = __builtin_mul_overflow(first, int64_t{rest}, &first) ? kSaturated : first), ...);
  return first;
}

template <typename... Rest>
constexpr int64_t sum(int64_t first, Rest... rest) {
  ((first = __builtin_add_overflow(first, int64_t{rest}, &first) ? kSaturated : first), ...);
  return first;
}

constexpr int64_t bytes_of(int64_t elements, int64_t bits) {
  const int64_t total = product(elements, bits);
  return total == kSaturated ? kSaturated : (total + 7) >> 3;
}

// For a field of the struct: a value too large for it becomes the largest, which then breaks a rule.
constexpr int32_t narrow(int64_t value) { return value > INT32_MAX ? INT32_MAX : static_cast<int32_t>(value); }

}  // namespace tilingcalc
