// The tilings that are worth a device's time beside our choice: the vendor's recommended block, and those that the
// model can hardly tell from the choice but that differ from it in kind.
#pragma once

#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {

// Up to `options.top` - 1 conventional rivals of `best`. With `options.wide`, as many bold ones follow them.
std::vector<Candidate> trial_candidates(Problem problem, const Candidate& best, const SearchOptions& options);

}  // namespace tilingcalc
