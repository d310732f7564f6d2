// A plain struct, which the kernel includes too.
#pragma once

#include <cstdint>

struct AxpyTiling {
  uint16_t cores;
  uint64_t perCore;
  float alpha;
};
