// What would help: changes to the request, each judged by tiling it again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

struct Advice {
  std::string what;
  std::vector<Change> changes;
  double time_us = 0;
  // The part of our own tiling's estimate that it saves; negative when it costs. None when the request has no tiling.
  std::optional<double> gain;
};

// Every change that applies and leaves a tiling, fastest first. When the request has none, the ways out of
// `findings` instead. The request must have its defaults.
std::vector<Advice> advice_for(const Request& request, const ProfilePtr& chip, const std::vector<Finding>& findings);

}  // namespace tilingcalc
