// The high-level tiling APIs, of which tilingcalc has Matmul's alone.
#pragma once

#include "graph/tensor.h"
#include "graph/utils/type_utils.h"
#include "lib/matmul/bmm_tiling.h"
#include "lib/matmul/matmul_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"
