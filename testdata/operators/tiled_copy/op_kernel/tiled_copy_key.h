// The kernel's template parameters.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

// clang-format off
ASCENDC_TPL_ARGS_DECL(TiledCopy,
  ASCENDC_TPL_DATATYPE_DECL(D_T_X, C_DT_FLOAT16, C_DT_BF16),
  ASCENDC_TPL_UINT_DECL(TILE, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_LIST, 16, 32, 64),
  ASCENDC_TPL_BOOL_DECL(HAS_TAIL, 0, 1),
);

ASCENDC_TPL_SEL(
  ASCENDC_TPL_ARGS_SEL(
    ASCENDC_TPL_DATATYPE_SEL(D_T_X, C_DT_FLOAT16, C_DT_BF16),
    ASCENDC_TPL_UINT_SEL(TILE, ASCENDC_TPL_UI_LIST, 16, 32, 64),
    ASCENDC_TPL_BOOL_SEL(HAS_TAIL, 0, 1),
  ),
);
// clang-format on
