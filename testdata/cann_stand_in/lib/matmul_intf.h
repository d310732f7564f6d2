// A stand-in for the kernel's side of CANN's Matmul API, with only what generated code uses. Each name is in the
// namespace that CANN has it in. CANN_VERSION is 81 or 91.
#pragma once

#include <cstdint>

#include "kernel_tiling/kernel_tiling.h"

struct half {};
enum class CubeFormat { ND, NZ };
enum class LayoutMode { NONE, NORMAL };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL };

struct MatmulConfig {
  bool enableSetBias = true, isBiasBatch = true;
  ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
  IterateOrder iterateOrder = IterateOrder::UNDEF;
};
constexpr MatmulConfig CFG_NORM{}, CFG_MDL{};

struct MatmulShapeParams {
  uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK;
};
#if CANN_VERSION != 81
struct MatmulBiasParams {
  bool enableBias;
};
#endif

template <MatmulConfigMode, class... Params>
constexpr MatmulConfig GetMMConfig(const Params&...) {
  return {};
}

struct MatmulApiStaticTiling {
  int32_t usedCoreNum = -1, M = -1, N = -1, Ka = -1, Kb = -1, singleCoreM = -1, singleCoreN = -1, singleCoreK = -1,
          baseM = -1, baseN = -1, baseK = -1, depthA1 = -1, depthB1 = -1, stepM = -1, stepN = -1, isBias = -1,
          transLength = -1, iterateOrder = -1, shareMode = -1, shareL1Size = -1, shareL0CSize = -1, shareUbSize = -1,
          stepKa = -1, stepKb = -1, depthAL1CacheUB = -1, depthBL1CacheUB = -1, dbL0A = -1, dbL0B = -1, dbL0C = -1,
          ALayoutInfoB = -1, ALayoutInfoS = -1, ALayoutInfoN = -1, ALayoutInfoG = -1, ALayoutInfoD = -1,
          BLayoutInfoB = -1, BLayoutInfoS = -1, BLayoutInfoN = -1, BLayoutInfoG = -1, BLayoutInfoD = -1,
          CLayoutInfoB = -1, CLayoutInfoS1 = -1, CLayoutInfoN = -1, CLayoutInfoG = -1, CLayoutInfoS2 = -1,
          BatchNum = -1, STAND_IN_LAST_FIELD = -1;
  MatmulConfig cfg;
};

namespace AscendC {

enum class TPosition { GM };

template <TPosition, CubeFormat, class, bool kTransposed = false, LayoutMode = LayoutMode::NONE>
struct MatmulType {};

template <class A, class B, class C, class Bias, const auto& kConfig>
struct Matmul {};

template <class A, class B, class C, class Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config) {
  MatmulApiStaticTiling tiling;
  tiling.cfg = config;
  return tiling;
}

}  // namespace AscendC
