// The older, plain description of a chip, as far as operators read it.
#pragma once

#include <cstdint>
#include <string>

namespace fe {

struct StrInfo {
  std::string short_soc_version;
};

struct PlatformInfo {
  StrInfo str_info;
};

struct OptionalInfo {
  std::string soc_version;
  std::string core_type;
  uint32_t ai_core_num = 0;
};

}  // namespace fe
