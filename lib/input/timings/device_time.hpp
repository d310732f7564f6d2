// Joins a row's measured time to the tiling that it belongs to, whichever reader gave the row.
#pragma once

#include <string_view>

#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

// Our output gives its estimate this name, but published tables give it to a time from a device.
inline constexpr std::string_view kEstimateName = "time_us";
inline constexpr std::string_view kEstimateIsNoTiming =
    "time_us is tilingcalc's own estimate; if these times came from a device, name the column measured_us";

// Sets `row.timed`, unless the time is not that of the tiling beside it. Where timings are sought, it refuses a row
// without a time, and leaves a timed record a tiling only if that is what ran. Where requests are sought, it leaves
// none.
void attach_time(Case& row, const Reading& reading);

}  // namespace tilingcalc
