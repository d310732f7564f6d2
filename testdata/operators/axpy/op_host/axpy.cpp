// z = alpha * x + y, dealt out to the vector cores in pieces of at least 1024 elements.
#include "axpy_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

static ge::graphStatus TileAxpy(gert::TilingContext* context) {
  const auto elements = static_cast<uint64_t>(context->GetInputTensor(0)->GetShapeSize());
  const uint64_t available = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
  const uint64_t cores = std::clamp<uint64_t>(elements / 1024, 1, available);

  auto* tiling = context->GetTilingData<AxpyTiling>();
  tiling->cores = static_cast<uint16_t>(cores);
  tiling->perCore = (elements + cores - 1) / cores;
  tiling->alpha = *context->GetAttrs()->GetAttrPointer<float>(0);
  context->SetBlockDim(static_cast<uint32_t>(cores));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class Axpy : public OpDef {
 public:
  explicit Axpy(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataTypeList({ge::DT_FLOAT16, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
    Input("y").ParamType(REQUIRED).Follow("x");
    Output("z").ParamType(REQUIRED).Follow("x");
    Attr("alpha").AttrType(OPTIONAL).Float(1.0F);
    AICore().SetTiling(optiling::TileAxpy).AddConfig("ascend910b");
  }
};

OP_ADD(Axpy);

}  // namespace ops
