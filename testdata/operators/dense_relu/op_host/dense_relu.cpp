// y = leaky_relu(x * weight + bias) on one core. Definition, inference and tiling share the file.
#include "dense_relu_tiling.h"
#include "register/op_def_registry.h"

namespace optiling {

static ge::graphStatus TileDenseRelu(gert::TilingContext* context) {
  using namespace matmul_tiling;
  const gert::Shape& x = context->GetInputShape(0)->GetOriginShape();
  const gert::Shape& y = context->GetOutputShape(0)->GetOriginShape();
  const auto m = static_cast<int32_t>(y.GetDim(0));
  const auto n = static_cast<int32_t>(y.GetDim(1));
  const auto k = static_cast<int32_t>(x.GetDim(1));
  const auto type = static_cast<DataType>(context->GetInputDesc(0)->GetDataType());
  const bool hasBias = context->GetOptionalInputShape(2) != nullptr;

  auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
  MatmulApiTiling matmul(platform);
  matmul.SetAType(TPosition::GM, CubeFormat::ND, type);
  matmul.SetBType(TPosition::GM, CubeFormat::ND, type);
  matmul.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  matmul.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  matmul.SetShape(m, n, k);
  matmul.SetOrgShape(m, n, k);
  matmul.SetBias(hasBias);

  DenseReluTilingData tiling;
  if (matmul.GetTiling(tiling.cube) == -1) return ge::GRAPH_FAILED;
  tiling.set_slope(*context->GetAttrs()->GetFloat(0));
  tiling.set_hasBias(hasBias ? 1 : 0);
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

  context->SetBlockDim(1);
  context->SetTilingKey(hasBias ? 2 : 1);
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ge {

static graphStatus InferShape(gert::InferShapeContext* context) {
  const gert::Shape* x = context->GetInputShape(0);
  const gert::Shape* weight = context->GetInputShape(1);
  if (x->GetDim(1) != weight->GetDim(0)) return GRAPH_FAILED;
  *context->GetOutputShape(0) = {x->GetDim(0), weight->GetDim(1)};
  return GRAPH_SUCCESS;
}

static graphStatus InferDataType(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, DT_FLOAT);
}

}  // namespace ge

namespace ops {

class DenseRelu : public OpDef {
 public:
  explicit DenseRelu(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_BF16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Input("weight").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_BF16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Attr("slope").AttrType(OPTIONAL).Float(0.01F);
    SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
    AICore().SetTiling(optiling::TileDenseRelu).AddConfig("ascend910b").AddConfig("ascend310p");
  }
};

OP_ADD(DenseRelu);

}  // namespace ops
