// The built-in Matmul as a source of tilings, for commands that set their own options for the review.
#pragma once

#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/op/matmul.hpp"

namespace tilingcalc {

// run_matmul() without the review.
Submission submit_matmul(const Target& target, const Request& asked, const SearchOptions& search = {});

// Gives the record this tiling, with the key, block dim and workspace that the built-in operator would launch it with.
// The chosen fields must be positive.
void set_launch(Record& record, const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
