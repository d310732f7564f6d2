// `check`: reviews anyone's tilings.
#pragma once

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"

namespace tilingcalc {

struct CheckArguments {
  TilingSource source;
  OutputOptions output;
  ReviewOptions review{.compares = true};
};

// Throws InputError for bad usage or input.
Status execute(CheckArguments arguments);

}  // namespace tilingcalc
