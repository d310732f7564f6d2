#pragma once

#include <cstdint>

struct RowScaleTilingData {
  int64_t rowsPerCore;
  int64_t tileColumns;
};
