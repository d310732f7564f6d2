// TCubeTiling as a tiling-data class, with set_ and get_ accessors, for nesting in other such classes.
#pragma once

#include "../../../../core/tiling_fields.hpp"
#include "register/tilingdata_base.h"

namespace optiling {

#define TILINGCALC_FIELD(name) TILING_DATA_FIELD_DEF(int32_t, name);
BEGIN_TILING_DATA_DEF(TCubeTiling)
TILINGCALC_TILING_FIELDS(TILINGCALC_FIELD)
END_TILING_DATA_DEF;
#undef TILINGCALC_FIELD

}  // namespace optiling
