// Makes whichever mistake its attribute `fault` names, for inputs of more than `from` elements. It has no outputs.
#include <stdexcept>

#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(FaultyTilingData)
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, first);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, second);
END_TILING_DATA_DEF;

static void Multiply(gert::TilingContext* context, int32_t size, int32_t baseM, TCubeTiling& cube) {
  matmul_tiling::MatmulApiTiling matmul{platform_ascendc::PlatformAscendC(context->GetPlatformInfo())};
  matmul.SetShape(size, size, size);
  matmul.SetFixSplit(baseM, -1, -1);
  matmul.GetTiling(cube);
}

static void EndBadly(gert::TilingContext* context, const std::string& fault) {
  if (fault == "null") std::cout << context->GetInputShape(5)->GetStorageShape().GetDim(0);
  if (fault == "abort") std::abort();
  if (fault == "exit") std::exit(0);
  if (fault == "throw") throw std::out_of_range("no such block");
  for (volatile bool spin = fault == "loop"; spin;) continue;
}

static ge::graphStatus TileFaulty(gert::TilingContext* context) {
  const bool applies = context->GetInputTensor(0)->GetShapeSize() > *context->GetAttrs()->GetInt(1);
  const std::string fault = applies ? context->GetAttrs()->GetStr(0) : "none";
  std::printf("about to try: %s\n", fault.c_str());
  EndBadly(context, fault);
  if (fault == "fail") return ge::GRAPH_FAILED;
  if (fault == "attr") context->SetTilingCond(*context->GetAttrs()->GetFloat(1) > 0 ? 1 : 0);

  FaultyTilingData tiling;
  Multiply(context, 512, -1, tiling.first);
  Multiply(context, 32, fault == "ignore" ? 128 : -1, tiling.second);
  if (fault == "edit") tiling.first.set_baseK(4096);
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  if (fault != "size") context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  if (fault != "zero") context->SetBlockDim(fault == "cores" ? 24 : 1);
  if (fault != "workspace") context->GetWorkspaceSizes(1)[0] = size_t{16} << 20;
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class Faulty : public OpDef {
 public:
  explicit Faulty(const char* name) : OpDef(name) {
    Input("x");
    Attr("fault").AttrType(OPTIONAL).String("none");
    Attr("from").AttrType(OPTIONAL).Int(0);
    AICore().SetTiling(optiling::TileFaulty);
  }
};

OP_ADD(Faulty);

}  // namespace ops
