// Rounding to multiples. Both arguments have one type, as in the vendor's.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace Ops::Base {

// A divisor of 0 gives x.
template <typename T>
constexpr T FloorDiv(T x, T y) {
  return y == 0 ? x : static_cast<T>(x / y);
}

template <typename T>
constexpr T CeilDiv(T x, T y) {
  return y != 0 && x % y != 0 && (x > 0) == (y > 0) ? static_cast<T>(x / y + 1) : FloorDiv(x, y);
}

// An alignment of 0 gives 0.
template <typename T>
constexpr T CeilAlign(T x, T align) {
  return static_cast<T>(CeilDiv(x, align) * align);
}

template <typename T>
constexpr T FloorAlign(T x, T align) {
  return static_cast<T>(FloorDiv(x, align) * align);
}

// Within the type's epsilon. If either is infinite, the signs alone decide, as in the vendor's.
template <typename T>
bool IsFloatEqual(T a, T b) {
  if (std::isnan(a) || std::isnan(b)) return false;
  if (std::isinf(a) || std::isinf(b)) return std::signbit(a) == std::signbit(b);
  return std::fabs(a - b) <= std::numeric_limits<T>::epsilon();
}

}  // namespace Ops::Base
