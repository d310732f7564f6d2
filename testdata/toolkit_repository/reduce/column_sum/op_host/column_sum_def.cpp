// Only the definition is here. The tiling and InferShape are in reduce_utils, and InferDataType is in op_graph.
#include "register/op_def_registry.h"
#include "sum_types.h"

namespace ops {

struct ColumnSum : OpDef {
  explicit ColumnSum(const char* name) : OpDef(name) {
    Input("x").DataTypeList(kSumTypes);
    Output("y").DataTypeList(kSumTypes);
  }
};
OP_ADD(ColumnSum);

}  // namespace ops
