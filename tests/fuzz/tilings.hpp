// For the targets that read tilings: the first few are checked and printed.
#pragma once

#include <sstream>

#include "harness.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"
#include "tilingcalc/report/check_report.hpp"

namespace tilingcalc::fuzz {

template <typename Read>
void read_and_check(const std::string& input, const Read& read) {
  std::istringstream stream(input);
  int count = 0;
  read(stream, "input", {.all = input.size() % 2 == 0}, [&](TilingEntry entry) {
    if (++count > 2) return;
    drop_paths(entry.record.request);
    // The full check is slow, and would starve the parser of runs.
    print(record_of(check_tiling(entry.record, {.brief = input.size() % 16 != 0}, entry.implied)));
  });
}

}  // namespace tilingcalc::fuzz
