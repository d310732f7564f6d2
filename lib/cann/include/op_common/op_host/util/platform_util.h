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
template <typename Context>
constexpr uint32_t GetUbBlockSize(Context*) {
  return 32;
}

template <typename Context>
constexpr uint32_t GetVRegSize(Context*) {
  return 256;
}

template <typename Context>
constexpr uint32_t GetCacheLineSize(Context*) {
  return 256;
}

template <typename Context>
constexpr uint32_t GetSectorCacheLineSize(Context*) {
  return 128;
}

template <typename Context>
constexpr uint32_t GetSimtMaxThreadNum(Context*) {
  return 2048;
}

template <typename Context>
constexpr uint32_t GetSimtMaxDCacheSize(Context*) {
  return 131072;
}

template <typename Context>
constexpr uint32_t GetNddmaDcacheSize(Context*) {
  return 8192;
}

}  // namespace Ops::Base
