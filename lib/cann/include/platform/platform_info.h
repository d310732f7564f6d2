// Tells the chip to code that has no context with a platform, such as an infer function.
#pragma once

#include "platform/platform_info_def.h"
#include "platform/platform_infos_def.h"

namespace fe {

class PlatformInfoManager {
 public:
  static PlatformInfoManager& Instance();
  static PlatformInfoManager& GeInstance();
  PlatformInfoManager(const PlatformInfoManager&) = delete;
  PlatformInfoManager& operator=(const PlatformInfoManager&) = delete;

  // Describes the chip that this manager was last given by name, or else the one that the operator is run for. Gives 0.
  uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo& platform_info, OptionalInfo& optional_info) const;

  void SetOptionalCompilationInfo(const OptionalInfo& info) { soc_version_ = info.soc_version; }
  void SetOptionalCompilationInfo(const OptionalInfos& infos) { soc_version_ = infos.GetSocVersion(); }

 private:
  PlatformInfoManager() = default;

  std::string soc_version_;
};

}  // namespace fe
