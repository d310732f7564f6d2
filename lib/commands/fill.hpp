// `fill`: puts a profiler's times into the manifest of a trial.
#pragma once

#include <string>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/input/timings/manifest.hpp"

namespace tilingcalc {

struct FillArguments {
  std::string manifest, profile, kernel;
  LaunchLoop loop;
  InputEncoding encoding;
  OutputOptions output;
};

// Throws InputError for bad usage or input.
Status execute(FillArguments arguments);

}  // namespace tilingcalc
