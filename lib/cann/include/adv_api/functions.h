// The functions of the tiling APIs beyond Matmul's. Most give the scratch bytes that a kernel function needs in UB: it
// works with the min, and is fastest with the max. A factor function gives the scratch as a number of buffers of the
// input's size, and some extra bytes.
#pragma once

#include "graph/tensor.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

#define TILINGCALC_STRUCT(Name) \
  BEGIN_TILING_DATA_DEF(Name) TILINGCALC_FIELDS_OF_##Name(TILING_DATA_FIELD_DEF) END_TILING_DATA_DEF
TILINGCALC_API_STRUCTS(TILINGCALC_STRUCT)
#undef TILINGCALC_STRUCT

BEGIN_TILING_DATA_DEF(Mc2InitTiling)
TILING_DATA_FIELD_DEF_ARR(uint8_t, 64, reserved);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(Mc2CcTiling)
TILING_DATA_FIELD_DEF_ARR(uint8_t, 512, reserved);
END_TILING_DATA_DEF;

}  // namespace optiling

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

// This is tilingcalc's own. Where CANN has an overload for each form of a struct, one parameter takes either. Fields
// that a function does not set keep their values in the tiling-data class, and become 0 in the plain struct.
template <typename Class, typename Plain>
struct EitherForm {
  EitherForm(Class& tiling) : as_class(&tiling) {}
  EitherForm(Plain& tiling) : as_plain(&tiling) {}

  Class* as_class = nullptr;
  Plain* as_plain = nullptr;
};
#define TILINGCALC_EITHER(Name) using Either##Name = EitherForm<optiling::Name, tiling::Name>;
TILINGCALC_API_STRUCTS(TILINGCALC_EITHER)
#undef TILINGCALC_EITHER

// clang-format off
// Each of these has GetNAMEMaxMinTmpSize and GetNAMETmpBufferFactorSize.
#define TILINGCALC_ELEMENTWISE_NAMES(X)                                                                            \
  X(Acos) X(Acosh) X(Asin) X(Asinh) X(Atan) X(Atanh) X(Axpy) X(Ceil) X(Clamp) X(Cos) X(Cosh) X(Digamma) X(Erf)     \
  X(Erfc) X(Floor) X(Fmod) X(Frac) X(GeGLU) X(Hypot) X(Lgamma) X(Log) X(Log10) X(Log2) X(Sign) X(Sin) X(Sinh)      \
  X(Tan) X(Tanh) X(Trunc) X(Xor)
// clang-format on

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
inline constexpr auto& GetSwishTmpSize = GetSiluTmpSize;
void TILINGCALC_FACTOR(GetExpTmpBufferFactorSize);
void TILINGCALC_FACTOR(GetSwiGLUTmpBufferFactorSize);

#undef TILINGCALC_BOTH
#undef TILINGCALC_FACTOR
#undef TILINGCALC_SIZE

void GetSwiGLUMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool isReuseSource);

void GetGeluMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue);

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

// A shape of exactly [1] is a scalar.
void GetPowerMaxMinTmpSize(const TensorShape& srcShape1, const TensorShape& srcShape2, bool typeIsInt,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuffer);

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

void GetAscendQuantMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                 uint32_t& minValue);
void GetAscendQuantTmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
void GetAscendDequantMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                   uint32_t& minValue);

void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& srcShape, const TensorShape& scaleShape, bool isTranspose,
                                     TensorDataType inputDataType, TensorDataType outputDataType, uint32_t& maxValue,
                                     uint32_t& minValue);

void GetSelectMaxMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape, uint32_t srcTypeSize,
                            const TensorShape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue);
inline constexpr auto& GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                               const TensorShape& dstShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);

uint32_t GetSoftMaxMaxTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isReuseSource);
uint32_t GetSoftMaxMinTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isReuseSource);
void SoftMaxTilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                       EitherSoftMaxTiling softmaxTiling);

uint32_t GetSoftMaxFlashMaxTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool isReuseSource);
uint32_t GetSoftMaxFlashMinTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool isReuseSource);
void SoftMaxFlashTilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                            EitherSoftMaxTiling softmaxFlashTiling, bool isUpdate = false);

uint32_t GetSoftMaxGradMaxTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isFront, bool isReuseSource);
uint32_t GetSoftMaxGradMinTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isFront, bool isReuseSource);
void SoftMaxGradTilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                           EitherSoftMaxTiling softmaxGradTiling, bool isFront = false);

uint32_t GetSoftMaxFlashV2MaxTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                                     bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc = false);
uint32_t GetSoftMaxFlashV2MinTmpSize(const TensorShape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                                     bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc = false);
void SoftMaxFlashV2TilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              uint32_t localWorkSpaceSize, EitherSoftMaxTiling softmaxFlashTiling, bool isUpdate,
                              bool isBasicBlock = false, bool isFlashOutputBrc = false);

bool IsBasicBlockInSoftMax(EitherSoftMaxTiling tiling, uint32_t dataTypeSize = 2);

enum class SortType { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };

struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t elemCount,
                          uint32_t dataTypeSize);
uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t elemCount,
                        uint32_t dataTypeSize);
void GetSortMaxMinTmpSize(const TensorShape& srcShape, TensorDataType valueType, TensorDataType indexType,
                          bool isReuseSource, const SortConfig& config, uint32_t& maxValue, uint32_t& minValue);

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner, int32_t outter,
                          bool isReuseSource, bool isInitIndex, TopKMode mode, bool isLargest, uint32_t dataTypeSize,
                          uint32_t& maxValue, uint32_t& minValue);
bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource, bool isInitIndex, TopKMode mode,
                          bool isLargest, TensorDataType dataType, const TopKConfig& config, uint32_t& maxValue,
                          uint32_t& minValue);
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner, int32_t outter, int32_t k,
                    uint32_t dataTypeSize, bool isInitIndex, TopKMode mode, bool isLargest,
                    EitherTopkTiling topKTiling);

void GetWelfordUpdateMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSizeT, uint32_t typeSizeU,
                                   bool isReuseSource, bool isInplace, uint32_t& maxValue, uint32_t& minValue);
void GetWelfordFinalizeMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource,
                                     uint32_t& maxValue, uint32_t& minValue);
void GetNormalizeMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSizeU, uint32_t typeSizeT, bool isReuseSource,
                               bool isComputeRstd, bool isOnlyOutput, uint32_t& maxValue, uint32_t& minValue);

// These take the shape [A, R].
void GetLayerNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, bool isComputeRstd,
                               bool isOnlyOutput, uint32_t& maxValue, uint32_t& minValue);
void GetLayerNormNDTilingInfo(const TensorShape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, bool isComputeRstd, EitherLayerNormSeparateTiling tiling);

// These take the shape [B, S, H, originalH].
void GetLayerNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);
void GetLayerNormNDTilingInfo(const TensorShape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, EitherLayerNormTiling tiling);

// These take the shape [B, S, H].
bool GetRmsNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                             bool isBasicBlock = false);
bool GetRmsNormTilingInfo(const TensorShape& srcShape, const TensorShape& originSrcShape, uint32_t stackBufferByteSize,
                          uint32_t typeSize, EitherRmsNormTiling tiling, bool isBasicBlock = false);

// These return one result of the MaxMin function of the same name, and take its other arguments.
// NOLINTBEGIN(performance-unnecessary-value-param): a reference would need a static const member to be defined.
#define TILINGCALC_BOUND(Name, Bound, result)                  \
  template <typename... Arguments>                             \
  uint32_t Get##Name##Bound##TmpSize(Arguments... arguments) { \
    uint32_t max = 0, min = 0;                                 \
    Get##Name##MaxMinTmpSize(arguments..., max, min);          \
    return result;                                             \
  }
#define TILINGCALC_BOUNDS(Name) TILINGCALC_BOUND(Name, Max, max) TILINGCALC_BOUND(Name, Min, min)
TILINGCALC_BOUNDS(AscendAntiQuant)
TILINGCALC_BOUNDS(DropOut)
TILINGCALC_BOUNDS(Gelu)
TILINGCALC_BOUNDS(Select)
TILINGCALC_BOUNDS(SelectWithBytesMask)
#undef TILINGCALC_BOUNDS
#undef TILINGCALC_BOUND
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace AscendC
