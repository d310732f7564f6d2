// The launches of one kernel as a profiler recorded them, in the order in which they were made.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilingcalc {

struct ProfiledLaunch {
  std::string place;
  double time_us = 0;
  int64_t block_dim = 0;  // 0 when it was not recorded
  bool was_throttled = false;
  // `msprof op` replays each kernel, and clears L2 before it does.
  bool was_l2_cleared = false;
  // A start has more digits than a double keeps, so it is its whole part and its decimals.
  using Start = std::pair<int64_t, std::string>;
  Start start;
};

// Reads op_summary.csv, kernel_details.csv, or a folder of `msprof op` or with one such file. `kernel` is how the
// kernel's name or type begins, and may be empty when there is just one. Throws InputError when the order is in doubt.
std::vector<ProfiledLaunch> read_launches(const std::string& path, const std::string& kernel,
                                          const std::string& encoding);

}  // namespace tilingcalc
