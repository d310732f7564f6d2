#include "register/op_impl_registry.h"

static ge::graphStatus SumInFloat(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, ge::DT_FLOAT);
}

IMPL_OP(ColumnSum).InferDataType(SumInFloat);
