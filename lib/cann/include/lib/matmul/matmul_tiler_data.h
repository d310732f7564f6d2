// The public data of the Matmul tiling classes. The setters fill it in and GetTiling reads it, so a program may do
// either. A size of -1 is not set.
#pragma once

#include <cstdint>

#include "kernel_tiling/kernel_tiling.h"
#include "lib/matmul/matmul_tiling_types.h"

namespace matmul_tiling {

struct MatTilingType {
  TPosition pos = TPosition::GM;
  CubeFormat type = CubeFormat::ND;
  DataType dataType = DataType::DT_FLOAT;
  bool isTrans = false;
  // Of an input's MX scales.
  bool hasSetScaleType = false;
  TPosition scalePos = TPosition::GM;
  CubeFormat scaleType = CubeFormat::ND;
  bool isScaleTrans = false;
};

// In bytes.
struct BufferPool {
  int32_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0, btSize = 0;
};

struct MnmAdjust {
  int32_t maxBaseM = -1, maxBaseN = -1, maxBaseK = -1;
  int32_t minBaseM = -1, minBaseN = -1, minBaseK = -1;
};

// tilingcalc's own: it has the getters of optiling::TCubeTiling, and costs nothing to make.
struct LastTiling : AscendC::tiling::TCubeTiling {
#define TILINGCALC_GETTER(name) \
  int32_t get_##name() const { return name; }
  TILINGCALC_TILING_FIELDS(TILINGCALC_GETTER)
#undef TILINGCALC_GETTER
};

// The struct is tilingcalc's own, and its members are the vendor's.
struct MatmulTilerData {
  MatTilingType aType_, bType_, cType_, biasType_;
  bool isBias = false;

  int32_t orgM = -1, orgN = -1, orgKa = -1, orgKb = -1;
  int32_t singleM = -1, singleN = -1, singleK = -1;  // SetShape's
  int32_t batchNum = 0;
  int32_t aLayoutInfoB = 0, aLayoutInfoS = 0, aLayoutInfoN = 0, aLayoutInfoG = 0, aLayoutInfoD = 0;
  int32_t bLayoutInfoB = 0, bLayoutInfoS = 0, bLayoutInfoN = 0, bLayoutInfoG = 0, bLayoutInfoD = 0;
  int32_t cLayoutInfoB = 0, cLayoutInfoS1 = 0, cLayoutInfoN = 0, cLayoutInfoG = 0, cLayoutInfoS2 = 0;

  int32_t blockDim = 1;
  int32_t singleCoreM = -1, singleCoreN = -1, singleCoreK = -1;
  int32_t maxSingleM = -1, maxSingleN = -1, maxSingleK = -1;
  int32_t minSingleM = -1, minSingleN = -1, minSingleK = -1;
  int32_t alignSingleM = 1, alignSingleN = 1, alignSingleK = 1;
  int32_t baseM = -1, baseN = -1, baseK = -1;  // SetFixSplit's
  MnmAdjust adjust_;
  BufferPool bufferPool_;  // L0A and L0B are the chip's, whatever is written here

  MatrixTraverse traverse_ = MatrixTraverse::NOSET;
  MatrixMadType madType_ = MatrixMadType::NORMAL;
  DequantType deqType = DequantType::SCALAR;
  ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
  int32_t mmConfigType = 1;
  bool isSparse_ = false, enableSplitK_ = false, enableL1CacheUB = false, enVecND2NZ = false;

  // These are only to be read.
  platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::ASCEND910B;
  BufferPool oriBufferPool_;  // before SetBufferSpace
  LastTiling tiling_{};       // of the last GetTiling that succeeded
};

}  // namespace matmul_tiling
