// The tiler's one entry point. It takes a problem, and gives the best legal tiling or the reasons why there is none.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/rules/smallest.hpp"

namespace tilingcalc {

struct RecordedAnswer;
struct TimedTiling;

struct SearchOptions {
  // How many distinct tilings to give, the best included.
  size_t top = 1;
  // Use the slow reference lists, and throw InputError when the problem is too large for them.
  bool exhaustive = false;
  // Try many more tilings, and take the least estimate whatever conventions it leaves.
  bool wide = false;
  // When this is off, a candidate may come without its estimate.
  bool wants_estimates = true;
  // The runners-up are those that are worth timing on a device: see trial_candidates.hpp.
  bool is_for_trial = false;
  // The fastest of these that suits the problem wins: see measured.hpp. They must outlive the call.
  const std::vector<TimedTiling>* timings = nullptr;

  // These two are for GetTiling, and solve() ignores them: see cann/answers. With the first, it gives what was recorded
  // from CANN. With the second, the record lists its requests.
  const std::vector<RecordedAnswer>* answers = nullptr;
  bool lists_requests = false;

  bool involves_cann() const { return answers != nullptr || lists_requests; }
};

struct Answer {
  std::optional<Candidate> best;
  std::vector<Candidate> runners_up;
  // With a tiling, these are the warnings that the request forces. Without one they are errors, and nearest.hpp finds
  // the ways out.
  std::vector<Finding> findings;
  // What a user should know about how the tiling was chosen.
  std::vector<std::string> notes;
  std::optional<Measured> measured;
};

Answer solve(const Problem& problem, const SearchOptions& options = {});

}  // namespace tilingcalc
