#include "tilingcalc/commands/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {
namespace {

constexpr std::chrono::milliseconds kInterval{100};
constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar() : enabled_(isatty(STDERR_FILENO) == 1) {}

void ProgressBar::show(uint64_t requests, double share) {
  if (!enabled_ || Clock::now() - drawn_ < kInterval) return;
  drawn_ = Clock::now();
  std::string line = fmt::format("{} requests", requests);
  if (share > 0) {
    const double seconds = std::chrono::duration<double>(drawn_ - started_).count();
    line =
        fmt::format("{} {:3.0f}%  {}, about {:.0f} s left", bar(share), 100 * share, line, seconds / share - seconds);
  }
  std::fputs((kEraseLine + line).c_str(), stderr);
  visible_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(visible_, false)) std::fputs(kEraseLine, stderr);
}

}  // namespace tilingcalc
