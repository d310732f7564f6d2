// Matmul tiling for one core.
#pragma once

#include "lib/matmul/matmul_tiling_base.h"

namespace matmul_tiling {

class MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

}  // namespace matmul_tiling

// Operators that include only this header use the multi-core class and the GetTmpBufSize functions too.
#include "lib/matmul/bmm_tiling.h"
