// The choice: of all the tilings that the space's lists make and the rules admit, those with the lowest scores.
#pragma once

#include <vector>

#include "tilingcalc/matmul/choose/space.hpp"

namespace tilingcalc {

// What two tilings must differ in for both to be listed.
enum class Variety : uint8_t {
  blocks,   // the number of blocks along an axis, baseM or baseN
  windows,  // any of those, baseK or a step
};

bool are_alike(const Problem& problem, Variety variety, const Tiling& one, const Tiling& another);

struct Scored {
  // The cost is the model's estimate, and the score is that with the tiling's price.
  Cost score = 0, cost = 0;
  Tiling tiling;
};

// Gives up to `places` complete tilings, the best first. There are none if the rules admit no candidate. Without
// `skips` the same loop scores every candidate, and tests hold both to one answer.
std::vector<Scored> choose(const Space& space, size_t places = 1, Variety variety = Variety::blocks, bool skips = true);

}  // namespace tilingcalc
