// One line on stderr that is drawn over and over, when that is a terminal and the work has taken a moment.
#pragma once

#include <chrono>
#include <cstdint>

namespace tilingcalc {

class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // `share` is from 0 to 1, or negative when the total is not known.
  void show(uint64_t requests, double share);
  // Call this before anything else is written to the terminal.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool visible_ = false;
  Clock::time_point started_ = Clock::now(), drawn_ = started_;
};

}  // namespace tilingcalc
