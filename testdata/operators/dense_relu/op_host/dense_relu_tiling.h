// A macro-defined struct with a nested TCubeTiling.
#pragma once

#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(DenseReluTilingData)
TILING_DATA_FIELD_DEF(float, slope);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
TILING_DATA_FIELD_DEF(uint8_t, hasBias);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(DenseRelu, DenseReluTilingData)

}  // namespace optiling
