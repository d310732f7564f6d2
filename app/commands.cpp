#include <array>

#include "command.hpp"

namespace tilingcalc {

Command matmul_command();
Command run_command();
Command check_command();
Command explain_command();
Command sweep_command();
Command diff_command();
Command export_command();
Command fill_command();
Command calibrate_command();
Command soc_command();
Command manual_command();
Command completion_command();

std::span<const CommandEntry> commands() {
  static constexpr std::array kCommands{
      CommandEntry{"matmul", "Tile one matmul, given by flags", matmul_command},

      CommandEntry{"run", "Tile the operators of a JSON description", run_command},
      CommandEntry{"check", "Judge anyone's tiling: from a log, a dump, JSON or CSV", check_command},
      CommandEntry{"explain", "Say why a tiling is as it is, and what limits it", explain_command},
      CommandEntry{"sweep", "Tile many matmuls: from lists and ranges, or from a file", sweep_command},
      CommandEntry{"diff", "Compare two files of results, request by request", diff_command},

      CommandEntry{"export", "Write a header that tiles every M of a range, for production code", export_command},
      CommandEntry{"fill", "Put a profiler's times into the manifest of a trial", fill_command},
      CommandEntry{"calibrate", "Fit a chip's profile to times from a device", calibrate_command},

      CommandEntry{"soc", "List the chips, or print one chip's profile", soc_command},
      CommandEntry{"manual", "Print the manual page", manual_command},
      CommandEntry{"completion", "Print the script for bash completion", completion_command},
  };
  return kCommands;
}

}  // namespace tilingcalc
