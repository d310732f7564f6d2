// A stand-in for CANN's header, with only what generated code uses. CANN_VERSION is 81 or 91.
#pragma once

#if CANN_VERSION == 81
// This version counts on its user to include <cstdint>, and has only the global struct.
#define STAND_IN_LAST_FIELD reserved
#else
#include <cstdint>
#define STAND_IN_LAST_FIELD mxTypePara
namespace AscendC::tiling {
#endif

struct TCubeTiling {
  int32_t usedCoreNum, M, N, Ka, Kb, singleCoreM, singleCoreN, singleCoreK, baseM, baseN, baseK, depthA1, depthB1,
      stepM, stepN, isBias, transLength, iterateOrder, shareMode, shareL1Size, shareL0CSize, shareUbSize, batchM,
      batchN, singleBatchM, singleBatchN, stepKa, stepKb, depthAL1CacheUB, depthBL1CacheUB, dbL0A, dbL0B, dbL0C,
      ALayoutInfoB, ALayoutInfoS, ALayoutInfoN, ALayoutInfoG, ALayoutInfoD, BLayoutInfoB, BLayoutInfoS, BLayoutInfoN,
      BLayoutInfoG, BLayoutInfoD, CLayoutInfoB, CLayoutInfoS1, CLayoutInfoN, CLayoutInfoG, CLayoutInfoS2, BatchNum,
      STAND_IN_LAST_FIELD;
};

#if CANN_VERSION != 81
}  // namespace AscendC::tiling
using AscendC::tiling::TCubeTiling;
#endif
