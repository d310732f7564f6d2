// What --help and --help-all print.
#pragma once

#include <string>

#include "command.hpp"

namespace tilingcalc {

// The list of commands.
std::string overview();

// The command's usual options and its examples, which fit one screen.
std::string short_help(const CommandEntry& entry);

// All of the command's options. Only the help of `matmul` describes the request keys; the others name them.
std::string full_help(const CommandEntry& entry);

}  // namespace tilingcalc
