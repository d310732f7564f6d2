// The vendor's log: lines on standard error, at or above the level that ASCEND_GLOBAL_LOG_LEVEL names.
#pragma once

#include <cstdint>
#include <string_view>

namespace tilingcalc {

// The numbers are the variable's values. Its default is `error`, and 4 silences the log.
enum class LogLevel : uint8_t { debug, info, warning, error };

// Cheap: ask before composing a line.
bool log_enabled(LogLevel level);

void log(LogLevel level, std::string_view text);

}  // namespace tilingcalc
