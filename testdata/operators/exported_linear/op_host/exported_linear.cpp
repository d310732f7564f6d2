// A linear layer whose M changes with every call. `tilingcalc export` wrote up.h, and GetTiling is not needed.
#include "register/op_impl_registry.h"
#include "tiling/tiling_api.h"
#include "up.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ExportedLinearTilingData)
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(ExportedLinear, ExportedLinearTilingData)

static ge::graphStatus TileExportedLinear(gert::TilingContext* context) {
  const int64_t m = context->GetInputShape(0)->GetOriginShape().GetDim(0);
  ExportedLinearTilingData tiling;
  uint32_t blockDim = 0;
  if (!up(m, tiling.cube, blockDim)) return ge::GRAPH_FAILED;
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(blockDim);
  context->SetTilingKey(up_tiling_key(m));
  context->GetWorkspaceSizes(1)[0] = up_workspace_size(m);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(ExportedLinear).Tiling(TileExportedLinear);

}  // namespace optiling
