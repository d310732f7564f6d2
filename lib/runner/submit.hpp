// What an operator's tiling function left behind, made ready for the review. The tiling data is what the kernel gets,
// so each TCubeTiling is read from there, and an edit after GetTiling counts.
#pragma once

#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/runner/decode.hpp"

namespace tilingcalc {

struct OperatorRun {
  const OpDescription& op;
  const ProfilePtr& chip;
  const LaunchResult& result;
  // It holds the calls of GetTiling, and the keys that the user set for them.
  const TilingScope& scope;
  const StructFinder& finder;
};

// `known` is the record so far. If the function failed, it has that finding already.
Submission submit_run(Record known, const OperatorRun& run);

}  // namespace tilingcalc
