// The InferShape of a reduction: input 1 holds the axes, and attribute 0 says whether they stay with size 1.
#pragma once

#include "op_common/log/log.h"
#include "op_common/op_host/util/shape_util.h"

namespace Ops::Base {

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

  const auto rank = static_cast<int64_t>(input->GetDimNum());
  std::array<bool, gert::Shape::kMaxDimNum> is_reduced{};
  for (int64_t i = 0; i < axes->GetShapeSize(); ++i) {
    const int64_t axis = is_wide ? axes->GetData<int64_t>()[i] : axes->GetData<int32_t>()[i];
    TILINGCALC_RETURN_IF(!CheckAxisBounds(rank, axis), ge::GRAPH_FAILED, context, "%s has no axis %" PRId64,
                         ToString(*input).c_str(), axis);
    is_reduced[static_cast<size_t>(axis < 0 ? axis + rank : axis)] = true;
  }
  output->SetScalar();
  for (size_t i = 0; i < input->GetDimNum(); ++i) {
    if (!is_reduced[i] || *keep_dims) output->AppendDim(is_reduced[i] ? 1 : input->GetDim(i));
  }
  return ge::GRAPH_SUCCESS;
}

}  // namespace Ops::Base
