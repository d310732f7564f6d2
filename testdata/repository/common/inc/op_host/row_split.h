// Shared by the repository's operators.
#pragma once

#include <cstdint>

namespace demo {

struct RowSplit {
  uint32_t cores;
  int64_t rowsPerCore;
};

RowSplit SplitRows(int64_t rows, uint32_t cores);

}  // namespace demo
