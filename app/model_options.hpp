// The flags that say how a model is served, for the commands that read a config.json.
#pragma once

#include "command.hpp"
#include "tilingcalc/input/models/model_options.hpp"

namespace tilingcalc {

// Adds all but --tokens, which each command takes in its own way.
void add_model_options(Command& command, ModelOptions& model);

inline constexpr const char* kModelGroup = "Model (config.json)";

}  // namespace tilingcalc
