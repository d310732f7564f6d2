// The bits of the two 16-bit floating-point types. This file is tilingcalc's own.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace tilingcalc {

// A sign, an exponent, and a fraction of so many bits, by the rules of IEEE 754.
template <int kFractionBits>
class NarrowFloat {
 public:
  // Rounds to nearest, and a tie to even.
  static uint16_t bits_of(long double number) {
    if (std::isnan(number)) return kInfinity | kOne / 2;
    const long double size = std::fabs(number);
    int bits = kInfinity;
    if (size < std::ldexp(1.0L, kBias + 1)) {
      const int exponent = size < std::ldexp(1.0L, 1 - kBias) ? 1 - kBias : std::ilogb(size);
      // The leading one is added into the exponent's field, and so is a carry from rounding.
      const auto digits = static_cast<int>(std::nearbyint(std::ldexp(size, kFractionBits - exponent)));
      bits = (exponent + kBias - 1) * kOne + digits;
    }
    return static_cast<uint16_t>(std::signbit(number) ? bits | kSign : bits);
  }

  static float value_of(uint16_t bits) {
    const int magnitude = bits & ~kSign;
    const int field = std::max(magnitude / kOne, 1);
    float size = std::ldexp(static_cast<float>(magnitude - (field - 1) * kOne), field - kBias - kFractionBits);
    if (magnitude == kInfinity) size = std::numeric_limits<float>::infinity();
    if (magnitude > kInfinity) size = std::numeric_limits<float>::quiet_NaN();
    return (bits & kSign) != 0 ? -size : size;
  }

 private:
  static constexpr int kSign = 0x8000;
  // A 1 in the exponent's field.
  static constexpr int kOne = 1 << kFractionBits;
  static constexpr int kInfinity = kSign - kOne;
  static constexpr int kBias = kInfinity / kOne / 2;
};

}  // namespace tilingcalc
