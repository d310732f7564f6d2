// The tiler's one entry point: a problem in, the best legal tiling or the reasons that there is none out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/choose/search/search.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

struct Answer {
  std::optional<Candidate> best;
  std::vector<Candidate> runners_up;
  // With a tiling, the warnings that the request forces. Without, errors; nearest.hpp finds the ways out.
  std::vector<Finding> findings;
  // What a user should know about how the tiling was chosen.
  std::vector<std::string> notes;
  std::optional<Measured> measured;
};

Answer solve(const Problem& problem, const SearchOptions& options = {});

}  // namespace tilingcalc
