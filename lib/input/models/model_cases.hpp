// A model's config.json as cases: one for each matmul of one device, for each combination of the flags.
#pragma once

#include <string>

#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

// Gives the config.json in a model's folder, and any other path as it is.
std::string config_or_file(const std::string& path);

// The cases of one forward pass follow each other, and each already has the flags. Throws InputError,
// before the first case, when any combination cannot run.
void read_model(const Value& file, const Reading& reading);

}  // namespace tilingcalc
