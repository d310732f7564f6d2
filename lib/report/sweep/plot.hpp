// A sweep as a page: estimated time and cube utilisation along the swept key, and the steepest cliffs.
#pragma once

#include <string>

#include "tilingcalc/report/sweep/curves.hpp"
#include "tilingcalc/report/sweep/summary.hpp"

namespace tilingcalc {

// `fixed` says what all the requests share. The curves must be finished.
std::string sweep_page(const Curves& curves, const SweepSummary& summary, std::string_view fixed);

}  // namespace tilingcalc
