// The flags that say how a model is served, for the commands that read a config.json.
#pragma once

#include "options.hpp"
#include "tilingcalc/input/models/model_options.hpp"

namespace tilingcalc {

// Gives all but --tokens, which each command takes in its own way.
Options model_options(ModelOptions& model);

inline constexpr const char* kModelGroup = "Model (config.json)";

}  // namespace tilingcalc
