// Times from a device, as users have them: a table of tilings or of requests with `measured_us`, or a profile.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/review/given.hpp"

namespace tilingcalc {

inline constexpr size_t kMostTimedRows = 50'000;

// Every case has a time, and a tiling only if that is what was timed. Pins and limits are not taken from the flags,
// since they say nothing of what was timed. Throws InputError, with its place, for a row that cannot be read.
std::vector<Case> read_timed_rows(InputFile& input, Reading reading);

// It is empty when the row names no chip.
std::string chip_name_of(const Case& row);
// The row's keys, then the flags that apply to it.
Request timed_request(const Case& row, const Request& flags);
// The row's tiling, completed and judged. Throws InputError when no problem can be made of the row.
Checked check_timed(const Case& row, const Reading& reading);
// Says why that tiling cannot have run. It is empty for a legal one.
std::string illegal_because(const Checked& checked);

}  // namespace tilingcalc
