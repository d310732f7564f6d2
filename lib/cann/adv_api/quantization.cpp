#include "adv_api/quantization.h"

#include <algorithm>

#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

Scratch antiquant_scratch(const TensorShape& source, const TensorShape& scale, bool is_transposed, TensorDataType input,
                          TensorDataType output) {
  const uint32_t scales = elements(scale);
  uint32_t size = 0;
  if (input == ge::DT_FLOAT4_E2M1 || input == ge::DT_FLOAT4_E1M2) {
    size = is_transposed ? kHalf * up(scales, kBlock) : 0;
  } else if (output != ge::DT_FLOAT16) {
    if (scales == 1) return {1024, kFloat * elements(source)};
    size = is_transposed ? 320 * scales : 8 * scales + kRepeat * dim(source, 0);
  }
  return {size, size};
}

}  // namespace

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
  antiquant_scratch(srcShape, scaleShape, isTranspose, inputDataType, outputDataType).give(maxValue, minValue);
}

uint32_t GetAscendAntiQuantMaxTmpSize(const TensorShape& srcShape, const TensorShape& scaleShape, bool isTranspose,
                                      TensorDataType inputDataType, TensorDataType outputDataType) {
  return antiquant_scratch(srcShape, scaleShape, isTranspose, inputDataType, outputDataType).max;
}

uint32_t GetAscendAntiQuantMinTmpSize(const TensorShape& srcShape, const TensorShape& scaleShape, bool isTranspose,
                                      TensorDataType inputDataType, TensorDataType outputDataType) {
  return antiquant_scratch(srcShape, scaleShape, isTranspose, inputDataType, outputDataType).min;
}

}  // namespace AscendC
