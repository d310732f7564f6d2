// The choice: of all the tilings that the space's lists make and the rules admit, those with the lowest scores.
#pragma once

#include <vector>

#include "tilingcalc/matmul/choose/shortlist.hpp"
#include "tilingcalc/matmul/choose/space.hpp"

namespace tilingcalc {

// Fills the shortlist and gives its entries, each a complete tiling. There are none if the rules admit no candidate.
std::vector<Scored> choose(const Space& space, const Shortlist& empty);

// The same loop, but it scores every candidate. Tests hold choose() to its answer.
std::vector<Scored> choose_without_skipping(const Space& space, const Shortlist& empty);

}  // namespace tilingcalc
