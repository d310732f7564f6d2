// What the tiling headers of the vendor's template library (atvoss) include. Many operators want no more from them.
// tilingcalc does not have that library's own classes.
#pragma once

#include "op_common/log/log.h"
#include "op_common/op_host/tiling_base_util.h"
#include "op_common/op_host/util/math_util.h"
#include "op_common/op_host/util/platform_util.h"
#include "tiling/tiling_api.h"
