// The structs of the tiling APIs beyond Matmul's, in the form that a kernel takes. Each also exists as a tiling-data
// class, which is made from the same list of fields.
#pragma once

#include <cstdint>

// clang-format off
#define TILINGCALC_API_STRUCTS(X) \
  X(SoftMaxTiling) X(TopkTiling) X(LayerNormTiling) X(LayerNormSeparateTiling) X(RmsNormTiling)

#define TILINGCALC_FIELDS_OF_SoftMaxTiling(X)                                                                          \
  X(uint32_t, srcM) X(uint32_t, srcK) X(uint32_t, srcSize)                                                             \
  X(uint32_t, outMaxM) X(uint32_t, outMaxK) X(uint32_t, outMaxSize)                                                    \
  X(uint32_t, splitM) X(uint32_t, splitK) X(uint32_t, splitSize)                                                       \
  X(uint32_t, reduceM) X(uint32_t, reduceK) X(uint32_t, reduceSize)                                                    \
  X(uint32_t, rangeM) X(uint32_t, tailM) X(uint32_t, tailSplitSize) X(uint32_t, tailReduceSize)

#define TILINGCALC_FIELDS_OF_TopkTiling(X)                                                                             \
  X(int32_t, tmpLocalSize) X(int32_t, allDataSize) X(int32_t, innerDataSize)                                           \
  X(uint32_t, sortRepeat) X(int32_t, mrgSortRepeat) X(int32_t, kAlignFourBytes) X(int32_t, kAlignTwoBytes)             \
  X(int32_t, maskOffset) X(int32_t, maskVreducev2FourBytes) X(int32_t, maskVreducev2TwoBytes)                          \
  X(int32_t, mrgSortSrc1offset) X(int32_t, mrgSortSrc2offset) X(int32_t, mrgSortSrc3offset)                            \
  X(int32_t, mrgSortTwoQueueSrc1Offset) X(int32_t, mrgFourQueueTailPara1) X(int32_t, mrgFourQueueTailPara2)            \
  X(int32_t, srcIndexOffset) X(uint32_t, copyUbToUbBlockCount)                                                         \
  X(int32_t, topkMrgSrc1MaskSizeOffset) X(int32_t, topkNSmallSrcIndexOffset)                                           \
  X(uint32_t, vreduceValMask0) X(uint32_t, vreduceValMask1) X(uint32_t, vreduceIdxMask0) X(uint32_t, vreduceIdxMask1)  \
  X(uint16_t, vreducehalfValMask0) X(uint16_t, vreducehalfValMask1) X(uint16_t, vreducehalfValMask2)                   \
  X(uint16_t, vreducehalfValMask3) X(uint16_t, vreducehalfValMask4) X(uint16_t, vreducehalfValMask5)                   \
  X(uint16_t, vreducehalfValMask6) X(uint16_t, vreducehalfValMask7)

#define TILINGCALC_FIELDS_OF_LayerNormTiling(X)                                                                        \
  X(uint32_t, bLength) X(uint32_t, sLength) X(uint32_t, hLength) X(uint32_t, originalHLength)                          \
  X(uint32_t, inputXSize) X(uint32_t, meanVarSize) X(uint32_t, numberOfTmpBuf)                                         \
  X(uint32_t, meanTmpTensorPos) X(uint32_t, meanTmpTensorSize) TILINGCALC_LAYER_NORM_ROUNDS(X)                         \
  X(uint32_t, bshCurLength) X(uint32_t, bsCurLength) X(float, lastDimValueBack)

#define TILINGCALC_FIELDS_OF_LayerNormSeparateTiling(X)                                                                \
  X(uint32_t, aLength) X(uint32_t, rLength) X(uint32_t, halfAddRepeatTimes) X(uint32_t, rHeadLength)                   \
  X(float, k2Rec) X(float, k2RRec)                                                                                     \
  X(uint32_t, inputXSize) X(uint32_t, meanVarSize) X(uint32_t, numberOfTmpBuf) TILINGCALC_LAYER_NORM_ROUNDS(X)         \
  X(uint32_t, arCurLength) X(uint32_t, aCurLength) X(float, rValueBack)

#define TILINGCALC_LAYER_NORM_ROUNDS(X)                                                                                \
  X(uint32_t, varianceTmpTensorPos) X(uint32_t, varianceTmpTensorSize) X(uint32_t, tmpBufSize) X(uint32_t, oneTmpSize) \
  X(uint32_t, firstTmpStartPos) X(uint32_t, secondTmpStartPos) X(uint32_t, thirdTmpStartPos)                           \
  X(uint32_t, loopRound) X(uint32_t, inputRoundSize) X(uint32_t, inputTailSize) X(uint32_t, inputTailPos)              \
  X(uint32_t, meanVarRoundSize) X(uint32_t, meanVarTailSize) X(uint32_t, meanVarTailPos)

#define TILINGCALC_FIELDS_OF_RmsNormTiling(X)                                                                          \
  X(uint32_t, bLength) X(uint32_t, sLength) X(uint32_t, hLength) X(uint32_t, originalHLength)                          \
  X(float, reciprocalOfHLength) X(uint32_t, mainBshLength) X(uint32_t, mainBsLength) X(uint32_t, mainBsLengthAlign)    \
  X(uint32_t, loopRound) X(uint32_t, inputTailPos) X(uint32_t, tailBshLength) X(uint32_t, tailBsLength)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses, misc-unused-using-decls)
#define TILINGCALC_FIELD(type, name) type name = 0;
#define TILINGCALC_STRUCT(Name)                   \
  namespace AscendC::tiling {                     \
  struct Name {                                   \
    TILINGCALC_FIELDS_OF_##Name(TILINGCALC_FIELD) \
  };                                              \
  }                                               \
  using AscendC::tiling::Name;
TILINGCALC_API_STRUCTS(TILINGCALC_STRUCT)
#undef TILINGCALC_STRUCT
#undef TILINGCALC_FIELD

namespace AscendC::tiling {

struct Mc2InitTiling {
  uint8_t reserved[64] = {};
};

struct Mc2CcTiling {
  uint8_t reserved[512] = {};
};

}  // namespace AscendC::tiling

using AscendC::tiling::Mc2CcTiling;
using AscendC::tiling::Mc2InitTiling;
// NOLINTEND(bugprone-macro-parentheses, misc-unused-using-decls)
