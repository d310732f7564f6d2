#include "register/op_def_registry.h"

namespace ops {

class RowScale : public OpDef {
 public:
  explicit RowScale(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    AICore().AddConfig("ascend310p").AddConfig("ascend910b").AddConfig("ascend950");
  }
};

OP_ADD(RowScale);

}  // namespace ops
