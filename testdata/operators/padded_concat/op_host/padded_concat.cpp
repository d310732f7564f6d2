// Joins up to four vectors and pads the ends: an optional input, one whose values are read, a dynamic one, and
// list attributes. Its tiling data has arrays and a nested struct.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

constexpr size_t kMostParts = 4;

BEGIN_TILING_DATA_DEF(Padding)
TILING_DATA_FIELD_DEF(int16_t, before);
TILING_DATA_FIELD_DEF(int16_t, after);
TILING_DATA_FIELD_DEF(bool, repeatsEdge);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(PaddedConcatTilingData)
TILING_DATA_FIELD_DEF(uint8_t, hasFill);
TILING_DATA_FIELD_DEF_ARR(uint16_t, kMostParts, lengths);
TILING_DATA_FIELD_DEF_STRUCT(Padding, padding);
TILING_DATA_FIELD_DEF_ARR(float, 2, gains);
TILING_DATA_FIELD_DEF(int8_t, firstOrder);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(PaddedConcat, PaddedConcatTilingData)

static ge::graphStatus TilePaddedConcat(gert::TilingContext* context) {
  const size_t parts = context->GetIrInputInstanceInfo(2)->GetInstanceNum();
  const auto* order = context->GetAttrs()->GetAttrPointer<gert::ContinuousVector>(0);
  const auto* gains = context->GetAttrs()->GetListFloat(1);
  if (parts > kMostParts || order->GetSize() == 0 || gains->GetSize() != 2) return ge::GRAPH_FAILED;

  // It writes straight into the context's buffer.
  PaddedConcatTilingData tiling(context->GetRawTilingData()->GetData());
  tiling.set_hasFill(context->GetOptionalInputTensor(0) != nullptr ? 1 : 0);
  for (size_t i = 0; i < parts; ++i) {
    tiling.get_lengths()[i] = static_cast<uint16_t>(context->GetDynamicInputShape(2, i)->GetStorageShape().GetDim(0));
  }
  // By instance index: right only because an absent `fill` keeps its slot.
  const auto* pads = context->GetInputTensor(1)->GetData<int32_t>();
  tiling.padding.set_before(static_cast<int16_t>(pads[0]));
  tiling.padding.set_after(static_cast<int16_t>(pads[1]));
  tiling.padding.set_repeatsEdge(std::string(context->GetAttrs()->GetStr(2)) == "edge");
  float pair[2] = {gains->GetData()[0], gains->GetData()[1]};
  tiling.set_gains(pair);
  tiling.set_firstOrder(static_cast<int8_t>(static_cast<const int64_t*>(order->GetData())[0]));

  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(static_cast<uint32_t>(parts));
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferPaddedConcat(gert::InferShapeContext* context) {
  const auto* pads = context->GetRequiredInputTensor(1)->GetData<int32_t>();
  int64_t length = pads[0] + pads[1];
  for (size_t i = 0; context->GetDynamicInputShape(2, i) != nullptr; ++i) {
    length += context->GetDynamicInputShape(2, i)->GetDim(0);
  }
  *context->GetOutputShape(0) = {length};
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class PaddedConcat : public OpDef {
 public:
  explicit PaddedConcat(const char* name) : OpDef(name) {
    Input("fill").ParamType(OPTIONAL).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Input("pads").ParamType(REQUIRED).DataType({ge::DT_INT32, ge::DT_INT32}).ValueDepend(REQUIRED);
    Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Attr("order").AttrType(OPTIONAL).ListInt({-1});
    Attr("gains").AttrType(OPTIONAL).ListFloat({1.0F, 1.0F});
    Attr("mode").AttrType(OPTIONAL).String("zero");
    SetInferShape(optiling::InferPaddedConcat);
    AICore().SetTiling(optiling::TilePaddedConcat).AddConfig("ascend910b");
  }
};

OP_ADD(PaddedConcat);

}  // namespace ops
