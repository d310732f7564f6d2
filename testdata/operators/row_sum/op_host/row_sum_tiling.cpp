// TilingParse reads the chip and the compiled JSON once; the tiling function reads only the compile info.
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "util/math_util.h"
#include "util/platform_util.h"

namespace optiling {

struct RowSumCompileInfo {
  int64_t cores;
  int64_t ubBytes;
  bool fastMath;
};

BEGIN_TILING_DATA_DEF(RowSumTilingData)
TILING_DATA_FIELD_DEF(uint32_t, rowsPerCore);
TILING_DATA_FIELD_DEF(int64_t, length);
TILING_DATA_FIELD_DEF(uint32_t, tileLength);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(RowSum, RowSumTilingData);

static ge::graphStatus PrepareRowSum(gert::TilingParseContext* context) {
  auto* info = context->GetCompiledInfo<RowSumCompileInfo>();
  OP_CHECK_NULL_WITH_CONTEXT(context, info);
  info->cores = Ops::Base::GetAivCoreNum(context);
  info->ubBytes = Ops::Base::GetUbSize(context);
  info->fastMath = std::strstr(context->GetCompiledJson(), "\"fast_math\"") != nullptr;
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus TileRowSum(gert::TilingContext* context) {
  const auto* info = context->GetCompileInfo<RowSumCompileInfo>();
  const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
  const int64_t axis = *context->GetAttrs()->GetAttrPointer<int32_t>(0);
  OP_CHECK_IF(axis < 0 || axis >= static_cast<int64_t>(x.GetDimNum()),
              OP_LOGE(context, "axis %ld is outside %s", axis, Ops::Base::ToString(x).c_str()),
              return ge::GRAPH_PARAM_INVALID);

  const int64_t rows = context->GetOutputShape(0)->GetStorageShape().GetShapeSize();
  const int64_t rowsPerCore = Ops::Base::CeilDiv(rows, info->cores);
  const int64_t width = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  // Two buffers, each of whole blocks.
  const int64_t room = Ops::Base::FloorAlign<int64_t>(info->ubBytes / 2, Ops::Base::GetUbBlockSize(context)) / width;
  OP_LOGI(context->GetNodeName(), "%ld rows of %ld", rows, x.GetDim(axis));

  RowSumTilingData tiling;
  tiling.set_rowsPerCore(static_cast<uint32_t>(rowsPerCore));
  tiling.set_length(x.GetDim(axis));
  tiling.set_tileLength(static_cast<uint32_t>(std::min(room, x.GetDim(axis))));
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(static_cast<uint32_t>(Ops::Base::CeilDiv(rows, rowsPerCore)));
  context->SetTilingKey(info->fastMath ? 10000000000000000021U : 1);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(RowSum).Tiling(TileRowSum).TilingParse<RowSumCompileInfo>(PrepareRowSum);

}  // namespace optiling
