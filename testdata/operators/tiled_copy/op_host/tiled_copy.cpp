// Chooses its kernel by a template key. It has no definition, and appends its tiling data value by value.
#include "../op_kernel/tiled_copy_key.h"
#include "register/op_impl_registry.h"

namespace optiling {

static ge::graphStatus TileTiledCopy(gert::TilingContext* context) {
  const auto elements = static_cast<uint32_t>(context->GetInputTensor(0)->GetShapeSize());
  const uint32_t tile = elements >= 64 ? 64 : 16;
  ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(), tile, elements % tile != 0);
  context->GetRawTilingData()->Append(static_cast<uint16_t>(elements % tile));
  context->GetRawTilingData()->Append(elements / tile);
  return context->SetBlockDim(1);
}

IMPL_OP_OPTILING(TiledCopy).Tiling(TileTiledCopy);

}  // namespace optiling
