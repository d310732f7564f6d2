// Sums along one axis. Definition, inference and tiling each have a file, as in the vendor's repositories.
#include "register/op_def_registry.h"

namespace ops {

class RowSum : public OpDef {
 public:
  explicit RowSum(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_BF16}).AutoContiguous();
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_BF16});
    Attr("axis").AttrType(REQUIRED).Int();

    OpAICoreConfig config;
    config.DynamicShapeSupportFlag(true).DynamicRankSupportFlag(true).ExtendCfgInfo("opFile.value", "row_sum");
    AICore().AddConfig("ascend910b", config);
    config.Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    config.Output("y").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    AICore().AddConfig("ascend310p", config);
  }
};

OP_ADD(RowSum);

}  // namespace ops
