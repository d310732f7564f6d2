// The newer entry points of the vendor's system log.
#pragma once

#include <cstdarg>
#include <cstdint>

#include "toolchain/slog.h"

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN };

inline int32_t AlogCheckDebugLevel(uint32_t, int32_t level) { return tilingcalc::slog::is_enabled(level) ? 1 : 0; }

inline int32_t AlogRecord(uint32_t, uint32_t, int32_t level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tilingcalc::slog::vprint(level, "", format, arguments);
  va_end(arguments);
  return 0;
}
