// An IEEE half on the host.
#pragma once

#include <type_traits>

#include "base/narrow_float.h"

namespace Ops::Base {

struct tagFp16 {
  tagFp16() = default;
  // As in the vendor's, a uint16_t is the bits here, but a number when it is assigned.
  constexpr tagFp16(uint16_t bits) : val(bits) {}
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  tagFp16(T number) : val(Bits::bits_of(number)) {}
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  tagFp16& operator=(T number) {
    val = Bits::bits_of(number);
    return *this;
  }

  float toFloat() const { return Bits::value_of(val); }
  double toDouble() const { return toFloat(); }
  // An integer is the nearest that its type holds, and 0 for NaN.
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  operator T() const {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      const double nearest = std::nearbyint(toDouble());
      if (nearest <= static_cast<double>(std::numeric_limits<T>::min())) return std::numeric_limits<T>::min();
      if (nearest >= static_cast<double>(std::numeric_limits<T>::max())) return std::numeric_limits<T>::max();
      return std::isnan(nearest) ? T{0} : static_cast<T>(nearest);
    } else {
      return static_cast<T>(toFloat());
    }
  }

  tagFp16 operator-() const { return -toFloat(); }

  // The other operand may be a plain number, on either side. It is rounded to a half first.
  // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and operators.
#define TILINGCALC_FP16_OPERATOR(Result, op)                                           \
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>          \
  friend Result operator op(T left, tagFp16 right) {                                   \
    return rounded(left) op right.toDouble();                                          \
  }                                                                                    \
  template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, double>>> \
  Result operator op(T right) const {                                                  \
    return toDouble() op rounded(right);                                               \
  }
#define TILINGCALC_FP16_ARITHMETIC(op, assignment) \
  TILINGCALC_FP16_OPERATOR(tagFp16, op)            \
  template <typename T>                            \
  tagFp16& operator assignment(T right) {          \
    return *this = *this op right;                 \
  }
  TILINGCALC_FP16_ARITHMETIC(+, +=)
  TILINGCALC_FP16_ARITHMETIC(-, -=)
  TILINGCALC_FP16_ARITHMETIC(*, *=)
  TILINGCALC_FP16_ARITHMETIC(/, /=)
  TILINGCALC_FP16_OPERATOR(bool, ==)
  TILINGCALC_FP16_OPERATOR(bool, !=)
  TILINGCALC_FP16_OPERATOR(bool, <)
  TILINGCALC_FP16_OPERATOR(bool, <=)
  TILINGCALC_FP16_OPERATOR(bool, >)
  TILINGCALC_FP16_OPERATOR(bool, >=)
#undef TILINGCALC_FP16_ARITHMETIC
#undef TILINGCALC_FP16_OPERATOR
  // NOLINTEND(bugprone-macro-parentheses)

  uint16_t val = 0;

 private:
  using Bits = tilingcalc::NarrowFloat<10>;

  static double rounded(double number) { return Bits::value_of(Bits::bits_of(number)); }
};

using fp16_t = tagFp16;

}  // namespace Ops::Base
