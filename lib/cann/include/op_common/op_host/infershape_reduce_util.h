// The shape that a reduction leaves.
#pragma once

#include "op_common/log/log.h"
#include "op_common/op_host/util/shape_util.h"

namespace tilingcalc {

template <typename T>
ge::graphStatus reduce_dims(const gert::Shape* input, const T* axes, int64_t count, bool keep_dims,
                            gert::Shape* output) {
  if (input == nullptr || output == nullptr || (axes == nullptr && count > 0)) return ge::GRAPH_FAILED;
  const auto rank = static_cast<int64_t>(input->GetDimNum());
  std::array<bool, gert::Shape::kMaxDimNum> is_reduced{};
  for (int64_t i = 0; i < count; ++i) {
    const auto axis = static_cast<int64_t>(axes[i]);
    TILINGCALC_RETURN_IF(!Ops::Base::CheckAxisBounds(rank, axis), ge::GRAPH_FAILED, "", "%s has no axis %" PRId64,
                         Ops::Base::ToString(*input).c_str(), axis);
    is_reduced[static_cast<size_t>(axis < 0 ? axis + rank : axis)] = true;
  }
  gert::Shape reduced;
  for (size_t i = 0; i < input->GetDimNum(); ++i) {
    if (!is_reduced[i] || keep_dims) reduced.AppendDim(is_reduced[i] ? 1 : input->GetDim(i));
  }
  *output = reduced;
  return ge::GRAPH_SUCCESS;
}

}  // namespace tilingcalc

namespace Ops::Base {

template <typename T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* input, const T* axes, int32_t count, gert::Shape* output) {
  return tilingcalc::reduce_dims(input, axes, count, true, output);
}

template <typename T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* input, const T* axes, int32_t count, gert::Shape* output) {
  return tilingcalc::reduce_dims(input, axes, count, false, output);
}

// Input 1 holds the axes, and attribute 0 says whether they stay with size 1.
inline ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  OP_CHECK_NULL_WITH_CONTEXT(context, context);
  const gert::Shape* input = context->GetInputShape(0);
  const gert::Tensor* axes = context->GetInputTensor(1);
  const bool* keep_dims = context->GetAttrs()->GetBool(0);
  gert::Shape* output = context->GetOutputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, input);
  OP_CHECK_NULL_WITH_CONTEXT(context, axes);
  OP_CHECK_NULL_WITH_CONTEXT(context, output);
  if (axes->GetShapeSize() == 0 || IsUnknownRank(*input)) {
    *output = *input;
    return ge::GRAPH_SUCCESS;
  }
  OP_CHECK_NULL_WITH_CONTEXT(context, keep_dims);
  const bool is_wide = axes->GetDataType() == ge::DT_INT64;
  TILINGCALC_RETURN_IF(axes->GetAddr() == nullptr || (!is_wide && axes->GetDataType() != ge::DT_INT32),
                       ge::GRAPH_FAILED, context, "the axes need values of type int32 or int64");
  const int64_t count = axes->GetShapeSize();
  return is_wide ? tilingcalc::reduce_dims(input, axes->GetData<int64_t>(), count, *keep_dims, output)
                 : tilingcalc::reduce_dims(input, axes->GetData<int32_t>(), count, *keep_dims, output);
}

}  // namespace Ops::Base
