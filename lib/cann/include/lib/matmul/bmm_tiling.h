// Matmul tiling for many cores, and for a batch on one.
#pragma once

#include "lib/matmul/matmul_tiling.h"

namespace matmul_tiling {

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  // The most cores to use, 1 at first. More than the chip's cube cores counts vector cores, in mix mode.
  int32_t SetDim(int32_t cores);
  // With any size set nothing is split: the others are SetShape's, and usedCoreNum is SetDim's.
  // This and SetAlignSplit pass over an argument that is not positive.
  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1);
  int32_t SetSingleRange(int32_t max_m = -1, int32_t max_n = -1, int32_t max_k = -1, int32_t min_m = -1,
                         int32_t min_n = -1, int32_t min_k = -1);
  int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k);
  void EnableMultiCoreSplitK(bool enabled);
  void SetSplitK(bool enabled);

  // Of the last GetTiling; -1 when it failed or there was none.
  int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const;
  int32_t GetCoreNum(int32_t& cores, int32_t& along_m, int32_t& along_n) const;

 protected:
  const char* class_name() const override { return "MultiCoreMatmulTiling"; }
};

// Its tilings are for IterateBatch. Without SetBatchNum it chooses a BatchNum that fits L1, but not under
// `tilingcalc run`: CANN's leaves it 0.
class BatchMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t GetCoreNum(int32_t& cores, int32_t& along_m, int32_t& along_n, int32_t& batch_m, int32_t& batch_n) const;

 protected:
  const char* class_name() const override { return "BatchMatmulTiling"; }
};

}  // namespace matmul_tiling

// Each raises the sizes to what the tiling takes. The vendor has them under the name of each class.
int32_t MatmulGetTmpBufSize(optiling::TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes);
int32_t MatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes);
inline constexpr auto& MultiCoreMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto& MultiCoreMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSizeV2;
inline constexpr auto& BatchMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto& BatchMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSizeV2;
