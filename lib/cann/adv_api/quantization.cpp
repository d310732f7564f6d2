#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {

void GetAscendQuantMaxMinTmpSize(const TensorShape& srcShape, uint32_t, uint32_t& maxValue, uint32_t& minValue) {
  Scratch{512, up(std::max(kHalf * elements(srcShape), 512U), kBlock)}.give(maxValue, minValue);
}

void GetAscendQuantTmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  maxLiveNodeCount = 2;
  extraBuf = 0;
}

void GetAscendDequantMaxMinTmpSize(const TensorShape& srcShape, uint32_t, uint32_t& maxValue, uint32_t& minValue) {
  if (!Call(__func__).needs(srcShape.GetDimNum() == 1 || srcShape.GetDimNum() == 2, "a shape of rank 1 or 2")) return;
  const uint32_t row = last_dim(srcShape);
  Scratch{kFloat * (72 + 2 * row), kFloat * (72 + elements(srcShape) + row)}.give(maxValue, minValue);
}

void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& srcShape, const TensorShape& scaleShape, bool isTranspose,
                                     TensorDataType inputDataType, TensorDataType outputDataType, uint32_t& maxValue,
                                     uint32_t& minValue) {
  const uint32_t scales = elements(scaleShape);
  if (inputDataType == ge::DT_FLOAT4_E2M1 || inputDataType == ge::DT_FLOAT4_E1M2) {
    maxValue = minValue = isTranspose ? kHalf * up(scales, kBlock) : 0;
  } else if (outputDataType == ge::DT_FLOAT16) {
    maxValue = minValue = 0;
  } else if (scales == 1) {
    Scratch{1024, kFloat * elements(srcShape)}.give(maxValue, minValue);
  } else {
    maxValue = minValue = isTranspose ? 320 * scales : 8 * scales + kRepeat * dim(srcShape, 0);
  }
}

}  // namespace AscendC
