// `explain`: says why a tiling is as it is, and what limits it.
#pragma once

#include "tilingcalc/commands/answer_files.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"

namespace tilingcalc {

inline constexpr int kUsualRivals = 4;

struct ExplainArguments {
  TilingSource source;
  SearchOptions search{.top = kUsualRivals};
  OutputOptions output;
  MeasuredFiles measured;
  AnswerFiles answers;
};

// Throws InputError for bad usage or input.
Status execute(ExplainArguments arguments);

}  // namespace tilingcalc
