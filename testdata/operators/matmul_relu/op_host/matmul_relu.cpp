// The tutorial's operator: y = relu(a * b). The cube cores (AIC) hand each block of C to the vector cores (AIV).
// It has one deliberate fault, which docs/tutorial.md finds and mends.
#include <algorithm>

#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(MatmulReluTilingData)
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(MatmulRelu, MatmulReluTilingData)

static ge::graphStatus TileMatmulRelu(gert::TilingContext* context) {
  using namespace matmul_tiling;
  const gert::Shape& a = context->GetInputShape(0)->GetOriginShape();
  const gert::Shape& b = context->GetInputShape(1)->GetOriginShape();
  const auto m = static_cast<int32_t>(a.GetDim(0));
  const auto k = static_cast<int32_t>(a.GetDim(1));
  const auto n = static_cast<int32_t>(b.GetDim(1));

  auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
  MultiCoreMatmulTiling matmul(platform);
  matmul.SetDim(static_cast<int32_t>(platform.GetCoreNumAiv()));
  matmul.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetCType(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
  matmul.SetShape(m, n, k);
  matmul.SetOrgShape(m, n, k);
  matmul.SetFixSplit(128, 128, -1);

  MatmulReluTilingData tiling;
  if (matmul.GetTiling(tiling.cube) == -1) return ge::GRAPH_FAILED;
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

  // usedCoreNum counts AIVs, and each block starts one AIC with its two AIVs.
  context->SetBlockDim((tiling.cube.get_usedCoreNum() + 1) / 2);
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class MatmulRelu : public OpDef {
 public:
  explicit MatmulRelu(const char* name) : OpDef(name) {
    Input("a").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Input("b").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    SetInferShape([](gert::InferShapeContext* context) {
      *context->GetOutputShape(0) = {context->GetInputShape(0)->GetDim(0), context->GetInputShape(1)->GetDim(1)};
      return ge::GRAPH_SUCCESS;
    });
    AICore().SetTiling(optiling::TileMatmulRelu).AddConfig("ascend910b");
  }
};

OP_ADD(MatmulRelu);

}  // namespace ops
