// What tiling code takes from the runtime's header. tilingcalc has no runtime.
#pragma once

#include <cstdint>

#include "graph/types.h"

using aclError = int;
inline constexpr aclError ACL_SUCCESS = 0;
inline constexpr aclError ACL_ERROR_NONE = 0;

// Every package is taken to be of version 9.1.0, whose behaviour these headers follow.
inline aclError aclsysGetVersionNum(const char* /*package*/, int32_t* version) {
  *version = 90100000;
  return ACL_SUCCESS;
}
