// The values that stand in for the fields that a log or a table leaves out, so that its time can be estimated.
#pragma once

#include <optional>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The known fields must be in range. Per-core sizes have no usual value, and are those of `ours`. Each chosen field
// that was filled in is added to `assumed`.
Tiling with_usual_values(const Problem& problem, Tiling tiling, FieldSet known, const std::optional<Candidate>& ours,
                         std::vector<Change>& assumed);

}  // namespace tilingcalc
