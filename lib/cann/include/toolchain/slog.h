// The vendor's system log, which operator repositories build their own log macros on. Lines go to standard error,
// at or above the level that ASCEND_GLOBAL_LOG_LEVEL names, which is DLOG_ERROR by default.
#pragma once

#include <cstdarg>
#include <cstdint>

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4

namespace tilingcalc::slog {

bool is_enabled(int level);
// A line of the form "who: text". `who` may be empty.
void print(int level, const char* who, const char* format, ...);
void vprint(int level, const char* who, const char* format, va_list arguments);
inline void print(int level, const char* who) { print(level, who, ""); }

// Logs an error and throws std::logic_error, for a function that is declared only so that operators compile.
[[noreturn]] void fail_as_only_declared(const char* function);

}  // namespace tilingcalc::slog

// The module that operators log as.
enum { OP = 63 };

inline int32_t CheckLogLevel(int32_t, int32_t level) { return tilingcalc::slog::is_enabled(level) ? 1 : 0; }

#define DlogRecord(module, level, ...) ::tilingcalc::slog::print(level, "", __VA_ARGS__)
#define DlogSub(module, submodule, level, ...) ::tilingcalc::slog::print(level, submodule, __VA_ARGS__)
#define dlog_debug(module, ...) DlogRecord(module, DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) DlogRecord(module, DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) DlogRecord(module, DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) DlogRecord(module, DLOG_ERROR, __VA_ARGS__)
