// The scratch bytes that the element-wise functions need in UB. A kernel works with the min, and is fastest with the
// max. A factor function gives the scratch as a number of buffers of the input's size, and some extra bytes.
#pragma once

#include "adv_api/api_types.h"

// clang-format off
// Each of these has GetNAMEMaxMinTmpSize and GetNAMETmpBufferFactorSize.
#define TILINGCALC_ELEMENTWISE_NAMES(X)                                                                            \
  X(Acos) X(Acosh) X(Asin) X(Asinh) X(Atan) X(Atanh) X(Axpy) X(Ceil) X(Clamp) X(Cos) X(Cosh) X(Digamma) X(Erf)     \
  X(Erfc) X(Floor) X(Fmod) X(Frac) X(GeGLU) X(Hypot) X(Lgamma) X(Log) X(Log10) X(Log2) X(Sign) X(Sin) X(Sinh)      \
  X(Tan) X(Tanh) X(Trunc) X(Xor)
// clang-format on

namespace AscendC {

#define TILINGCALC_SIZE(function) \
  function(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue)
#define TILINGCALC_FACTOR(function) function(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf)
#define TILINGCALC_BOTH(Name)                     \
  void TILINGCALC_SIZE(Get##Name##MaxMinTmpSize); \
  void TILINGCALC_FACTOR(Get##Name##TmpBufferFactorSize);

TILINGCALC_ELEMENTWISE_NAMES(TILINGCALC_BOTH)
void TILINGCALC_SIZE(GetDropOutMaxMinTmpSize);
bool TILINGCALC_SIZE(GetExpMaxMinTmpSize);
void TILINGCALC_SIZE(GetReGluMaxMinTmpSize);
void TILINGCALC_SIZE(GetSigmoidMaxMinTmpSize);
void TILINGCALC_SIZE(GetSiluTmpSize);
void TILINGCALC_SIZE(GetSwishTmpSize);
void TILINGCALC_FACTOR(GetExpTmpBufferFactorSize);
void TILINGCALC_FACTOR(GetSwiGLUTmpBufferFactorSize);

#undef TILINGCALC_BOTH
#undef TILINGCALC_FACTOR
#undef TILINGCALC_SIZE

void GetSwiGLUMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool isReuseSource);

void GetGeluMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue);
uint32_t GetGeluMaxTmpSize(const TensorShape& srcShape, uint32_t typeSize);
uint32_t GetGeluMinTmpSize(const TensorShape& srcShape, uint32_t typeSize);

uint32_t GetDropOutMaxTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetDropOutMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource);

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

// A shape of exactly [1] is a scalar.
void GetPowerMaxMinTmpSize(const TensorShape& srcShape1, const TensorShape& srcShape2, bool typeIsInt,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuffer);

}  // namespace AscendC
