// What the program says of itself. All of it is written from the commands, so that it cannot drift from the flags.
#pragma once

#include <string>

#include "command.hpp"

namespace tilingcalc {

// The list of commands.
std::string overview();

// The command's usual options and its examples, which fit one screen.
std::string short_help(const Command& command);

// All of the command's options. Only the help of `matmul` describes the request keys; the others name them.
std::string full_help(const Command& command);

std::string manual_page();
std::string completion_script();

}  // namespace tilingcalc
