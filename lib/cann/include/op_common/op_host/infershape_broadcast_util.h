// The InferShape of an operator whose inputs are broadcast against each other.
#pragma once

#include "op_common/log/log.h"
#include "op_common/op_host/util/shape_util.h"

namespace Ops::Base {

// Shapes are aligned at their last dimensions. `output` may be one of them, and is untouched on failure.
inline bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* output) {
  if (shapes.empty() || output == nullptr || std::count(shapes.begin(), shapes.end(), nullptr) != 0) return false;
  size_t rank = 0;
  for (const gert::Shape* shape : shapes) {
    if (IsUnknownRank(*shape)) {
      SetUnknownRank(*output);
      return true;
    }
    rank = std::max(rank, shape->GetDimNum());
  }

  gert::Shape result;
  while (result.GetDimNum() < rank) result.AppendDim(1);
  for (const gert::Shape* shape : shapes) {
    for (size_t i = 0; i < shape->GetDimNum(); ++i) {
      int64_t& so_far = result[rank - shape->GetDimNum() + i];
      const int64_t size = shape->GetDim(i);
      if (size == 1) continue;
      if (so_far == 1 || so_far == ge::UNKNOWN_DIM) so_far = size;
      if (size != so_far && size != ge::UNKNOWN_DIM) return false;
    }
  }
  *output = result;
  return true;
}

inline bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* output) {
  return BroadcastShape({first, second}, output);
}

// Of the first `count` inputs.
inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t count) {
  OP_CHECK_NULL_WITH_CONTEXT(context, context);
  OP_CHECK_NULL_WITH_CONTEXT(context, context->GetOutputShape(0));
  std::vector<const gert::Shape*> shapes;
  std::string listed;
  for (size_t i = 0; i < count; ++i) {
    shapes.push_back(context->GetInputShape(i));
    TILINGCALC_RETURN_IF(shapes.back() == nullptr, ge::GRAPH_FAILED, context, "input %zu is missing", i);
    listed += (i == 0 ? "" : " and ") + ToString(*shapes.back());
  }
  TILINGCALC_RETURN_IF(!BroadcastShape(shapes, context->GetOutputShape(0)), ge::GRAPH_FAILED, context,
                       "cannot broadcast %s", count > 0 ? listed.c_str() : "no inputs");
  return ge::GRAPH_SUCCESS;
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 2);
}

}  // namespace Ops::Base
