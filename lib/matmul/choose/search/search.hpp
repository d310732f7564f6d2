// Choosing among the legal tilings by estimated time: among the conventional ones (choice/), or among all (search/).
// ../ranking.cpp decides which.
#pragma once

#include <cstddef>
#include <vector>

#include "tilingcalc/matmul/rules/smallest.hpp"

namespace tilingcalc {

struct TimedTiling;

struct SearchOptions {
  // How many distinct tilings to give, the best included.
  size_t top = 1;
  // The slow reference: see exhaustive.hpp.
  bool exhaustive = false;
  // Look beyond the conventional tilings, for the least estimate of all.
  bool wide = false;
  // When this is off, a candidate may come without its estimate.
  bool wants_estimates = true;
  // The runners-up are those that are worth timing on a device: see ../trial_candidates.hpp.
  bool is_for_trial = false;
  // The fastest of these that suits the problem wins: see ../measured.hpp. They must outlive the call.
  const std::vector<TimedTiling>* timings = nullptr;
};

// At least one candidate, best first, each complete and with breaks within those of `smallest`, which is legal.
// Throws InputError when the problem is too large for an exhaustive search.
std::vector<Candidate> search(const Problem& problem, const Smallest& smallest, const SearchOptions& options);

}  // namespace tilingcalc
