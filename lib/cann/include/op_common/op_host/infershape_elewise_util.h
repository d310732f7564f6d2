// The InferShape of an element-wise operator.
#pragma once

#include "op_common/log/log.h"
#include "op_common/op_host/util/shape_util.h"

namespace Ops::Base {

inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  OP_CHECK_NULL_WITH_CONTEXT(context, context);
  OP_CHECK_NULL_WITH_CONTEXT(context, context->GetInputShape(0));
  OP_CHECK_NULL_WITH_CONTEXT(context, context->GetOutputShape(0));
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace Ops::Base
