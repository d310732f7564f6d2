// The command line, read by CLI11.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace tilingcalc {

// Hands each argument to its option. Throws InputError for bad usage.
void parse_arguments(const Options& options, std::vector<std::string> arguments);

}  // namespace tilingcalc
