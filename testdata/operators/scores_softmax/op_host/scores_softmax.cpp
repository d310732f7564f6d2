// y = all_gather(softmax(q * k)): a matmul fused with vector work and with communication, in a plain struct.
#include "register/op_def_registry.h"
#include "tiling/activation/softmax_tiling.h"
#include "tiling/tiling_api.h"

struct ScoresSoftmaxTilingData {
  Mc2InitTiling mc2Init;
  Mc2CcTiling mc2Gather;
  TCubeTiling cube;
  SoftMaxTiling softmax;
  uint32_t scratchBytes;
};

namespace optiling {

static ge::graphStatus TileScoresSoftmax(gert::TilingContext* context) {
  using namespace matmul_tiling;
  const gert::Shape& q = context->GetInputShape(0)->GetOriginShape();
  const auto m = static_cast<int32_t>(q.GetDim(0));
  const auto k = static_cast<int32_t>(q.GetDim(1));
  const auto n = static_cast<int32_t>(context->GetInputShape(1)->GetOriginShape().GetDim(1));
  auto* tiling = context->GetTilingData<ScoresSoftmaxTilingData>();

  auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
  MatmulApiTiling matmul(platform);
  matmul.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  matmul.SetShape(m, n, k);
  matmul.SetOrgShape(m, n, k);
  if (matmul.GetTiling(tiling->cube) == -1) return ge::GRAPH_FAILED;

  // The softmax gets what it can use of the UB that it is allowed.
  const ge::Shape scores({m, n});
  const auto allowed = static_cast<uint32_t>(*context->GetAttrs()->GetInt(0));
  tiling->scratchBytes = std::min(allowed, AscendC::GetSoftMaxMaxTmpSize(scores, sizeof(float), false));
  ::SoftMaxTiling softmax;
  AscendC::SoftMaxTilingFunc(scores, sizeof(float), tiling->scratchBytes, softmax);
  tiling->softmax = softmax;

  constexpr uint32_t kAllGather = 6;
  AscendC::Mc2CcTilingConfig gather("world", kAllGather, "AllGather=level0:ring");
  if (gather.GetTiling(tiling->mc2Init) != 0 || gather.GetTiling(tiling->mc2Gather) != 0) return ge::GRAPH_FAILED;

  context->SetBlockDim(1);
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class ScoresSoftmax : public OpDef {
 public:
  explicit ScoresSoftmax(const char* name) : OpDef(name) {
    Input("q").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Input("k").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Attr("scratch").AttrType(OPTIONAL).Int(32768);
    SetInferShape([](gert::InferShapeContext* context) -> ge::graphStatus {
      *context->GetOutputShape(0) = {context->GetInputShape(0)->GetDim(0), context->GetInputShape(1)->GetDim(1)};
      return ge::GRAPH_SUCCESS;
    });
    AICore().SetTiling(optiling::TileScoresSoftmax).AddConfig("ascend910b").AddConfig("ascend950");
  }
};

OP_ADD(ScoresSoftmax);

}  // namespace ops
