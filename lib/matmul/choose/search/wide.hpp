// The search beyond the conventions, for the least estimate of all. descent.hpp explains how it is found.
#pragma once

#include "tilingcalc/matmul/choose/search/shortlist.hpp"
#include "tilingcalc/matmul/choose/search/space.hpp"

namespace tilingcalc {

// The best `places` tilings that differ by `variety`, best first. Empty if the space is.
std::vector<Scored> search_widely(const Space& space, bool exhaustive, size_t places, Variety variety);

}  // namespace tilingcalc
