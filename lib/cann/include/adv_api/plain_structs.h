// The structs of the tiling APIs beyond Matmul's, in the form that a kernel takes.
#pragma once

#include "struct_fields.h"

// NOLINTBEGIN(bugprone-macro-parentheses, misc-unused-using-decls)
#define TILINGCALC_FIELD(type, name) type name = 0;
#define TILINGCALC_STRUCT(Name)                   \
  namespace AscendC::tiling {                     \
  struct Name {                                   \
    TILINGCALC_FIELDS_OF_##Name(TILINGCALC_FIELD) \
  };                                              \
  }                                               \
  using AscendC::tiling::Name;
TILINGCALC_API_STRUCTS(TILINGCALC_STRUCT)
#undef TILINGCALC_STRUCT
#undef TILINGCALC_FIELD

namespace AscendC::tiling {

struct Mc2InitTiling {
  uint8_t reserved[64] = {};
};

struct Mc2CcTiling {
  uint8_t reserved[512] = {};
};

}  // namespace AscendC::tiling

using AscendC::tiling::Mc2CcTiling;
using AscendC::tiling::Mc2InitTiling;
// NOLINTEND(bugprone-macro-parentheses, misc-unused-using-decls)
