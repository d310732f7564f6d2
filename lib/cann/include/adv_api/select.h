// The scratch bytes of Select, which has two names, and of BroadCast.
#pragma once

#include "adv_api/api_types.h"

namespace AscendC {

void GetSelectMaxMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape, uint32_t srcTypeSize,
                            const TensorShape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue);
uint32_t GetSelectMaxTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape, uint32_t srcTypeSize,
                             const TensorShape& maskShape, uint32_t maskTypeSize, bool isReuseMask);
uint32_t GetSelectMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape, uint32_t srcTypeSize,
                             const TensorShape& maskShape, uint32_t maskTypeSize, bool isReuseMask);

void GetSelectWithBytesMaskMaxMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape,
                                         uint32_t srcTypeSize, const TensorShape& maskShape, uint32_t maskTypeSize,
                                         bool isReuseMask, uint32_t& maxValue, uint32_t& minValue);
uint32_t GetSelectWithBytesMaskMaxTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape,
                                          uint32_t srcTypeSize, const TensorShape& maskShape, uint32_t maskTypeSize,
                                          bool isReuseMask);
uint32_t GetSelectWithBytesMaskMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape,
                                          uint32_t srcTypeSize, const TensorShape& maskShape, uint32_t maskTypeSize,
                                          bool isReuseMask);

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                               const TensorShape& dstShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);

}  // namespace AscendC
