// The six GetTmpBufSize functions, which differ only in name.

#include <algorithm>

#include "lib/matmul/bmm_tiling.h"
#include "tilingcalc/core/arithmetic.hpp"

namespace {

using matmul_tiling::SysTilingTempBufSize;

int32_t raise_sizes(SysTilingTempBufSize& sizes, int32_t l1, int32_t l0c, int32_t ub, int64_t trans_length) {
  sizes.l1Size = std::max(sizes.l1Size, l1);
  sizes.l0cSize = std::max(sizes.l0cSize, l0c);
  sizes.ubSize = std::max({sizes.ubSize, ub, tilingcalc::narrow(2 * std::max<int64_t>(trans_length, 0))});
  return 0;
}

}  // namespace

#define DEFINE_GET_TMP_BUF_SIZE(name)                                                                           \
  int32_t name(optiling::TCubeTiling& tiling, SysTilingTempBufSize& sizes) {                                    \
    return raise_sizes(sizes, tiling.get_shareL1Size(), tiling.get_shareL0CSize(), tiling.get_shareUbSize(),    \
                       tiling.get_transLength());                                                               \
  }                                                                                                             \
  int32_t name##V2(AscendC::tiling::TCubeTiling& tiling, SysTilingTempBufSize& sizes) {                         \
    return raise_sizes(sizes, tiling.shareL1Size, tiling.shareL0CSize, tiling.shareUbSize, tiling.transLength); \
  }

DEFINE_GET_TMP_BUF_SIZE(MatmulGetTmpBufSize)
DEFINE_GET_TMP_BUF_SIZE(MultiCoreMatmulGetTmpBufSize)
DEFINE_GET_TMP_BUF_SIZE(BatchMatmulGetTmpBufSize)
