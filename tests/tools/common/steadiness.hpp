// Whether a choice is steady: a request that allows less, or asks for more, should not get a better estimate.
#pragma once

#include <random>
#include <string>

#include "tilingcalc/core/request.hpp"

namespace tilingcalc::tools {

// What users ask most: a shape, a type and transposes on one of the large chips, with no pin and no rare mode.
Request usual_request(std::mt19937_64& engine);

struct Unsteadiness {
  double gain = 1;  // the request's estimate over its best neighbour's
  std::string neighbour;
};

// The neighbours have fewer cores, one more row, or no split-K. The rows' pitch stays, as that is another problem.
Unsteadiness unsteadiness_of(const Request& request, std::mt19937_64& engine);

}  // namespace tilingcalc::tools
