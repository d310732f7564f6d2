// The default choice: of the conventional tilings (conventions.hpp), the one with the least estimated time.
#pragma once

#include <optional>
#include "tilingcalc/matmul/choose/search/shortlist.hpp"
#include "tilingcalc/matmul/choose/search/space.hpp"

namespace tilingcalc {

// The fifth convention: the score of any other base block is its cost raised by this many 1024ths.
inline constexpr int64_t kOtherBlockHandicap = 20;

// The best `places` that differ by `variety`, best first, each complete and admitted by the space. Empty if it has
// none.
std::vector<Scored> choose(const Space& space, size_t places = 1, Variety variety = Variety::blocks);

// The best alone, where it breaks no rule at all. This needs no seed, and nearly every request ends here.
std::optional<Scored> choose_clean(const Problem& problem, const Rates& rates);

}  // namespace tilingcalc
