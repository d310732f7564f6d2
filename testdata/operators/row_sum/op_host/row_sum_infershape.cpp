#include "log/log.h"
#include "register/op_impl_registry.h"

namespace ops {

static ge::graphStatus InferRowSum(gert::InferShapeContext* context) {
  const gert::Shape* x = context->GetInputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, x);
  const auto axis = static_cast<size_t>(*context->GetAttrs()->GetInt(0));
  for (size_t i = 0; i < x->GetDimNum(); ++i) {
    if (i != axis) context->GetOutputShape(0)->AppendDim(x->GetDim(i));
  }
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(RowSum).InferShape(InferRowSum).InferOutDataTypeSameWithFirstInput();

}  // namespace ops
