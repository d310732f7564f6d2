#include "tilingcalc/op/elements.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"

namespace tilingcalc {
namespace {

void flatten(const Value& value, std::vector<const Value*>& elements) {
  if (!value.is_list()) return elements.push_back(&value);
  for (const Value& item : value.items()) flatten(item, elements);
}

// IEEE 754 in 16 bits, rounded to nearest even.
uint64_t half_bits(double value, int fraction_bits) {
  const int exponent_bits = 15 - fraction_bits;
  const int least_exponent = 2 - (1 << (exponent_bits - 1));
  const uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  const uint64_t infinity = ((uint64_t{1} << exponent_bits) - 1) << fraction_bits;
  if (std::isnan(value)) return 0x7FFF;
  if (std::isinf(value)) return sign | infinity;

  const int exponent = value == 0 ? least_exponent : std::max(std::ilogb(value), least_exponent);
  // The leading one carries into the exponent field, which is why that starts from 0 here.
  const auto significand = static_cast<uint64_t>(std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent)));
  return sign | std::min((static_cast<uint64_t>(exponent - least_exponent) << fraction_bits) + significand, infinity);
}

uint64_t bits_of_element(const Value& element, Dtype dtype) {
  const int bits = bits_of(dtype);
  switch (dtype) {
    case Dtype::boolean: return element.as_bool() ? 1 : 0;
    case Dtype::float16: return half_bits(element.as_real(), 10);
    case Dtype::bfloat16: return half_bits(element.as_real(), 7);
    case Dtype::float32: return bit_cast<uint32_t>(static_cast<float>(element.as_real()));
    case Dtype::float64: return bit_cast<uint64_t>(element.as_real());
    case Dtype::int8:
    case Dtype::int16:
    case Dtype::int32:
    case Dtype::int64:
      return static_cast<uint64_t>(element.as_integer(INT64_MIN >> (64 - bits), INT64_MAX >> (64 - bits)));
    case Dtype::uint8:
    case Dtype::uint16:
    case Dtype::uint32: return static_cast<uint64_t>(element.as_integer(0, (int64_t{1} << bits) - 1));
    case Dtype::uint64: return element.as_unsigned();
    default: throw InputError(fmt::format("values of type {} are not supported", name_of(dtype)));
  }
}

}  // namespace

std::vector<uint64_t> packed_values(const TensorDescription& tensor) {
  std::vector<const Value*> elements;
  flatten(tensor.const_value, elements);
  double expected = 1;
  for (const int64_t dim : tensor.storage_shape) expected *= static_cast<double>(dim);
  if (expected != static_cast<double>(elements.size())) {
    throw InputError(fmt::format("{} given, but the shape has {} elements", elements.size(), expected));
  }

  const size_t width = bits_of(tensor.dtype) / 8;
  std::vector<uint64_t> words(elements.size() * width / sizeof(uint64_t) + 1);
  auto* next = reinterpret_cast<char*>(words.data());
  for (const Value* element : elements) {
    const uint64_t bits = bits_of_element(*element, tensor.dtype);
    std::memcpy(next, &bits, width);
    next += width;
  }
  return words;
}

double widened(float value) {
  double result = 0;
  return spells(fmt::format("{}", value), result) ? result : value;
}

}  // namespace tilingcalc
