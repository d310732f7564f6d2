// TCubeTiling and the other APIs' structs in the plain form that a kernel takes, and that plain tiling-data structs
// embed.
#pragma once

#include <cstdint>

#include "../../../core/tiling_fields.hpp"
#include "../adv_api/plain_structs.h"

namespace AscendC::tiling {

struct TCubeTiling {
#define TILINGCALC_FIELD(name) int32_t name = 0;
  TILINGCALC_TILING_FIELDS(TILINGCALC_FIELD)
#undef TILINGCALC_FIELD
};

}  // namespace AscendC::tiling

using AscendC::tiling::TCubeTiling;  // NOLINT(misc-unused-using-decls)
