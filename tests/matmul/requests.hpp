// Problems for tests: written as settings.
#pragma once

#include <string_view>

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::test {

// "m=64 n=64 k=64 soc=310p trans_b".
inline Problem problem_of(std::string_view settings) {
  const Request request = parse_request(settings);
  return to_problem(request, target_of(request).chip);
}

}  // namespace tilingcalc::test
