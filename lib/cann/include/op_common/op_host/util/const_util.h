// The values of an input that holds integers, such as axes or a shape. They are there only if the operator declares
// that it depends on them.
#pragma once

#include "op_common/log/log.h"

namespace tilingcalc {

// Calls `read` with the typed elements. False without elements, or unless they are integers of 32 or 64 bits.
template <typename Read>
bool read_integers(const gert::Tensor* tensor, Read read) {
  if (tensor == nullptr || tensor->GetAddr() == nullptr) return false;
  switch (tensor->GetDataType()) {
    case ge::DT_INT32: return read(tensor->GetData<int32_t>());
    case ge::DT_UINT32: return read(tensor->GetData<uint32_t>());
    case ge::DT_INT64: return read(tensor->GetData<int64_t>());
    case ge::DT_UINT64: return read(tensor->GetData<uint64_t>());
    default: return false;
  }
}

}  // namespace tilingcalc

namespace Ops::Base {

using namespace ge;

template <typename T>
bool GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
  if (tensor == nullptr || tensor->GetAddr() == nullptr) return false;
  const auto count = static_cast<size_t>(tensor->GetShapeSize());
  if (count > gert::Shape::kMaxDimNum) return false;
  shape.SetDimNum(count);
  for (size_t i = 0; i < count; ++i) shape[i] = static_cast<int64_t>(tensor->GetData<T>()[i]);
  return true;
}

// The first value.
template <typename T, typename Context>
bool GetConstInt(const Context* context, int64_t input, T& value) {
  const gert::Tensor* tensor = context != nullptr ? context->GetInputTensor(static_cast<size_t>(input)) : nullptr;
  return tilingcalc::read_integers(tensor, [&](const auto* values) {
    if (tensor->GetShapeSize() <= 0) return false;
    value = static_cast<T>(values[0]);
    return true;
  });
}

// All values, as dimensions.
template <typename Context>
bool GetConstIntToShape(const Context* context, int64_t input, gert::Shape& shape) {
  const gert::Tensor* tensor = context != nullptr ? context->GetInputTensor(static_cast<size_t>(input)) : nullptr;
  return tilingcalc::read_integers(
      tensor, [&](const auto* values) { return GetValueToShape<std::decay_t<decltype(*values)>>(tensor, shape); });
}

}  // namespace Ops::Base
