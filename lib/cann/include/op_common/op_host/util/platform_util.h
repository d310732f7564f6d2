// A chip's figures straight from a tiling or a parse context. Each is 0 for a context without a platform.
#pragma once

#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops::Base {

template <typename Context>
uint32_t GetAivCoreNum(Context* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
}

template <typename Context>
uint32_t GetAicCoreNum(Context* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAic();
}

template <typename Context>
uint32_t GetUbSize(Context* context) {
  uint64_t size = 0;
  platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreMemSize(platform_ascendc::CoreMemType::UB, size);
  return static_cast<uint32_t>(size);
}

template <typename Context>
uint32_t GetWorkspaceSize(Context* context) {
  fe::PlatFormInfos* infos = context->GetPlatformInfo();
  return infos != nullptr ? platform_ascendc::PlatformAscendC(infos).GetLibApiWorkSpaceSize() : 0;
}

// The rest are constants in the vendor's too.
#define TILINGCALC_CONSTANT_GETTER(name, value) \
  template <typename Context>                   \
  constexpr uint32_t name(Context*) {           \
    return value;                               \
  }
TILINGCALC_CONSTANT_GETTER(GetUbBlockSize, 32)
TILINGCALC_CONSTANT_GETTER(GetVRegSize, 256)
TILINGCALC_CONSTANT_GETTER(GetCacheLineSize, 256)
TILINGCALC_CONSTANT_GETTER(GetSectorCacheLineSize, 128)
TILINGCALC_CONSTANT_GETTER(GetSimtMaxThreadNum, 2048)
TILINGCALC_CONSTANT_GETTER(GetSimtMaxDCacheSize, 131072)
TILINGCALC_CONSTANT_GETTER(GetNddmaDcacheSize, 8192)
#undef TILINGCALC_CONSTANT_GETTER

}  // namespace Ops::Base
