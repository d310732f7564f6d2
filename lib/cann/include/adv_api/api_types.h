// What the tiling APIs beyond Matmul's take: shapes, types, a platform, and their structs in both forms.
#pragma once

#include "graph/tensor.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

}  // namespace AscendC

namespace optiling {

#define TILINGCALC_STRUCT(Name) \
  BEGIN_TILING_DATA_DEF(Name) TILINGCALC_FIELDS_OF_##Name(TILING_DATA_FIELD_DEF) END_TILING_DATA_DEF
TILINGCALC_API_STRUCTS(TILINGCALC_STRUCT)
#undef TILINGCALC_STRUCT

BEGIN_TILING_DATA_DEF(Mc2InitTiling)
TILING_DATA_FIELD_DEF_ARR(uint8_t, 64, reserved);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(Mc2CcTiling)
TILING_DATA_FIELD_DEF_ARR(uint8_t, 512, reserved);
END_TILING_DATA_DEF;

}  // namespace optiling
