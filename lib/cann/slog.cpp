#include "toolchain/slog.h"

#include <cstdarg>
#include <cstdio>
#include <string>

#include "tilingcalc/cann/log.hpp"

namespace tilingcalc::slog {

bool is_enabled(int level) {
  return level >= DLOG_DEBUG && level <= DLOG_ERROR && log_enabled(static_cast<LogLevel>(level));
}

void print(int level, const char* who, const char* format, ...) {
  if (!is_enabled(level) || format == nullptr) return;
  char text[4096] = "";  // longer lines are cut, as the vendor's are
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);

  std::string line = who != nullptr && *who != '\0' ? std::string(who) + ": " + text : text;
  while (line.ends_with('\n')) line.pop_back();
  log(static_cast<LogLevel>(level), line);
}

}  // namespace tilingcalc::slog
