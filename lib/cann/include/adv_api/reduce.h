// The scratch bytes of reductions and of the running sum.
#pragma once

#include "adv_api/api_types.h"

namespace AscendC {

// A is a dimension that stays, and R is one that is reduced.
// clang-format off
enum class ReducePattern : uint32_t {
  AR, RA, R, ARA, ARAR, ARARA, ARARAR, ARARARA, ARARARAR, ARARARARA, RAR, RARA, RARAR, RARARA, RARARAR, RARARARA,
};

// Each of these has GetReduceNAMEMaxMinTmpSize.
#define TILINGCALC_REDUCTION_NAMES(X) X(Sum) X(Mean) X(Prod) X(Max) X(Min) X(Any) X(All)
// clang-format on

#define TILINGCALC_SIZE(Name)                                                                                      \
  void GetReduce##Name##MaxMinTmpSize(const TensorShape& srcShape, TensorDataType dataType, ReducePattern pattern, \
                                      bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
TILINGCALC_REDUCTION_NAMES(TILINGCALC_SIZE)
#undef TILINGCALC_SIZE

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxSize, uint32_t& minSize);
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize, bool isReuseSource, uint32_t& maxSize,
                          uint32_t& minSize);
void GetCumSumMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isLastAxis, bool isReuseSource,
                            uint32_t& maxValue, uint32_t& minValue);

}  // namespace AscendC
