// The high-level tiling APIs.
#pragma once

#include "adv_api/functions.h"
#include "adv_api/mc2.h"
#include "graph/tensor.h"
#include "graph/utils/type_utils.h"
#include "lib/matmul/bmm_tiling.h"
#include "lib/matmul/matmul_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

// The edge of a cube fractal in elements, and the size of a data block in bytes.
inline constexpr uint32_t BLOCK_CUBE = 16;
inline constexpr uint32_t ONE_BLK_SIZE = 32;

}  // namespace AscendC
