// Other tilings of the same problem, and why of any two one is the slower.
#pragma once

#include <string>
#include <string_view>

#include "tilingcalc/matmul/review/explain/work.hpp"

namespace tilingcalc {

struct Assessed {
  Tiling tiling;
  Estimate estimate;
  Work work;
};

Assessed assess(const Problem& problem, const Tiling& tiling);

inline constexpr std::string_view kTieReason = "the estimates tie";

// As in "mte2 takes 3 us longer: it moves 12% more bytes". It names the pipe that costs `slower` its place, and what
// in the tiling loads that pipe.
std::string why_slower(const Assessed& slower, const Assessed& faster);

}  // namespace tilingcalc
