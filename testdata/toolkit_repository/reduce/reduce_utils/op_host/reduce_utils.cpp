// Holds the functions of a family of operators.
#include "op_host/infershape_reduce_util.h"

static ge::graphStatus DropRows(gert::InferShapeContext* context) {
  const int32_t axis = 0;
  return Ops::Base::ReduceDimsWithoutKeepDims(context->GetInputShape(0), &axis, 1, context->GetOutputShape(0));
}

static ge::graphStatus Tile(gert::TilingContext* context) { return context->SetBlockDim(3); }

IMPL_OP_INFERSHAPE(ColumnSum).InferShape(DropRows);
IMPL_OP_OPTILING(ColumnSum).Tiling(Tile);
IMPL_OP_OPTILING(ColumnMax).Tiling(Tile);
