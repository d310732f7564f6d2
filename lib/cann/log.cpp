#include "tilingcalc/cann/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <cstdlib>

namespace tilingcalc {

bool log_enabled(LogLevel level) {
  static const int least = [] {
    const char* setting = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
    const std::string_view text = setting != nullptr ? setting : "";
    return text.size() == 1 && text[0] >= '0' && text[0] <= '4' ? text[0] - '0' : static_cast<int>(LogLevel::error);
  }();
  return static_cast<int>(level) >= least;
}

void log(LogLevel level, std::string_view text) {
  if (!log_enabled(level)) return;
  static spdlog::logger logger = [] {
    spdlog::logger made("tilingcalc", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%v");
    made.set_level(spdlog::level::debug);
    return made;
  }();
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  constexpr std::array kTags{"DEBUG", "INFO", "WARNING", "ERROR"};
  const auto index = static_cast<size_t>(level);
  logger.log(kLevels[index], "[{}] {}", kTags[index], text);
}

}  // namespace tilingcalc
