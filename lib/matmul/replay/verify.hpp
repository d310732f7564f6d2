// `--verify`: a replay's result as part of a record.
#pragma once

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Adds the extra "verify", and a note that says what was shown or else an error finding.
// `tiling` is the record's with any unknown fields filled in, and may hold any values.
void add_replay(Record& record, const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
