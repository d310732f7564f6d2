#include "platform/platform_info.h"

#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace fe {

PlatformInfoManager& PlatformInfoManager::Instance() {
  static PlatformInfoManager instance;
  return instance;
}

PlatformInfoManager& PlatformInfoManager::GeInstance() {
  static PlatformInfoManager instance;
  return instance;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo& platform_info,
                                                               OptionalInfo& optional_info) const {
  tilingcalc::ProfilePtr chip = tilingcalc::find_profile(soc_version_);
  if (!chip) chip = tilingcalc::installed_chip();
  platform_info.str_info.short_soc_version = chip->family;
  optional_info = {chip->name, "AiCore", static_cast<uint32_t>(chip->cube_cores)};
  return 0;
}

}  // namespace fe
