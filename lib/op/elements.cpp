#include "tilingcalc/op/elements.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/narrow_float.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"

namespace tilingcalc {
namespace {

void flatten(const Value& value, std::vector<const Value*>& elements) {
  if (!value.is_list()) return elements.push_back(&value);
  for (const Value& item : value.items()) flatten(item, elements);
}

uint64_t bits_of_element(const Value& element, Dtype dtype) {
  const int bits = bits_of(dtype);
  switch (dtype) {
    case Dtype::boolean: return element.as_bool() ? 1 : 0;
    case Dtype::float16: return NarrowFloat<10>::bits_of(element.as_real());
    case Dtype::bfloat16: return NarrowFloat<7>::bits_of(element.as_real());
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
