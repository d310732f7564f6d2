#include <array>

#include "command.hpp"

namespace tilingcalc {

// Each is in the file of its name.
Command matmul_command();

Command run_command();

Command soc_command();

std::span<const CommandEntry> commands() {
  static constexpr std::array kCommands{
      CommandEntry{"matmul", "Tile one matmul, given by flags", matmul_command},

      CommandEntry{"run", "Tile the operators of a JSON description", run_command},

      CommandEntry{"soc", "List the chips, or print one chip's profile", soc_command},
  };
  return kCommands;
}

}  // namespace tilingcalc
