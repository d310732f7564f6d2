// Rounding to multiples. Both arguments have one type, as in the vendor's.
#pragma once

#include <cmath>
#include <cstdint>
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

}  // namespace Ops::Base
