#include "toolchain/slog.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "base/err_msg.h"
#include "base/parameter_errors.h"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc::slog {
namespace {

int least_printed_level() {
  static const int least = [] {
    const char* setting = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
    const std::string_view text = setting != nullptr ? setting : "";
    return text.size() == 1 && text[0] >= '0' && text[0] <= '4' ? text[0] - '0' : DLOG_ERROR;
  }();
  return least;
}

std::string formatted(const char* format, va_list arguments) {
  char text[4096] = "";  // longer lines are cut, as the vendor's are
  if (format != nullptr) std::vsnprintf(text, sizeof text, format, arguments);
  std::string line = text;
  while (line.ends_with('\n')) line.pop_back();
  return line;
}

// Operators often report and log the same error, so of two texts of which one holds the other, the longer is kept.
void keep_error(std::string_view line) {
  constexpr size_t kMostErrors = 8;
  TilingScope* scope = TilingScope::current();
  const std::string text(trim(line));
  if (scope == nullptr || text.empty()) return;
  for (std::string& known : scope->logged_errors) {
    if (text.find(known) != std::string::npos) known = text;
    if (known.find(text) != std::string::npos) return;
  }
  if (scope->logged_errors.size() < kMostErrors) scope->logged_errors.push_back(text);
}

void write_line(int level, const std::string& who, const std::string& text) {
  if (level == DLOG_ERROR) keep_error(text.empty() ? who : text);
  if (level < least_printed_level()) return;
  static spdlog::logger logger = [] {
    spdlog::logger made("tilingcalc", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%v");
    return made;
  }();
  constexpr std::array kTags{"DEBUG", "INFO", "WARNING", "ERROR"};
  logger.info("[{}] {}{}{}", kTags.at(level), who, who.empty() || text.empty() ? "" : ": ", text);
}

}  // namespace

bool is_enabled(int level) {
  if (level == DLOG_ERROR && TilingScope::current() != nullptr) return true;
  return level >= least_printed_level() && level <= DLOG_ERROR;
}

void vprint(int level, const char* who, const char* format, va_list arguments) {
  if (is_enabled(level)) write_line(level, who != nullptr ? who : "", formatted(format, arguments));
}

void print(int level, const char* who, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprint(level, who, format, arguments);
  va_end(arguments);
}

void print_refusal(const char* pattern, std::initializer_list<Argument> arguments) {
  if (arguments.size() == 0) return;
  std::string_view rest = pattern;
  std::string text;
  for (const Argument& argument : std::span(arguments).subspan(1)) {
    const size_t slot = rest.find("{}");
    if (slot == std::string_view::npos) break;
    text.append(rest.substr(0, slot)).append(argument.text);
    rest.remove_prefix(slot + 2);
  }
  write_line(DLOG_ERROR, arguments.begin()->text, text.append(rest));
}

int32_t report(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  keep_error(formatted(format, arguments));
  va_end(arguments);
  return 0;
}

int32_t report_values(const char* code, const std::vector<const char*>& keys, const std::vector<const char*>& values) {
  std::string text = Argument(code).text;
  for (size_t i = 0; i < keys.size() && i < values.size(); ++i) {
    text += (i == 0 ? ": " : ", ") + Argument(keys[i]).text + " " + Argument(values[i]).text;
  }
  keep_error(text);
  return 0;
}

void fail_as_only_declared(const char* function) {
  const std::string message =
      std::string(function) + " is declared only so that operators compile; tilingcalc cannot run it";
  write_line(DLOG_ERROR, "", message);
  throw std::logic_error(message);
}

}  // namespace tilingcalc::slog
