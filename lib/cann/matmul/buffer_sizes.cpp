// The GetTmpBufSize functions, for both forms of TCubeTiling.

#include <algorithm>

#include "lib/matmul/matmul_tiling.h"
#include "tilingcalc/core/arithmetic.hpp"

int32_t MatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  const int32_t converting = tilingcalc::narrow(2 * std::max<int64_t>(tiling.transLength, 0));
  sizes.l1Size = std::max(sizes.l1Size, tiling.shareL1Size);
  sizes.l0cSize = std::max(sizes.l0cSize, tiling.shareL0CSize);
  sizes.ubSize = std::max({sizes.ubSize, tiling.shareUbSize, converting});
  return 0;
}

int32_t MatmulGetTmpBufSize(optiling::TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  AscendC::tiling::TCubeTiling plain{.transLength = tiling.get_transLength(),
                                     .shareL1Size = tiling.get_shareL1Size(),
                                     .shareL0CSize = tiling.get_shareL0CSize(),
                                     .shareUbSize = tiling.get_shareUbSize()};
  return MatmulGetTmpBufSizeV2(plain, sizes);
}
