// A bfloat16 on the host. Arithmetic and conversions to integers go through float.
#pragma once

#include <type_traits>

#include "base/narrow_float.h"

namespace Ops::Base {

struct bfloat16 {
  bfloat16() = default;
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  bfloat16(T number) : value(tilingcalc::NarrowFloat<7>::bits_of(number)) {}

  operator float() const { return tilingcalc::NarrowFloat<7>::value_of(value); }

  uint16_t value = 0;
};

}  // namespace Ops::Base
