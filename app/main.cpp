#include <fmt/core.h>

#include <algorithm>

#include "parser.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/runner/serve.hpp"

namespace tilingcalc {
namespace {

std::string overview() {
  TextRows rows;
  for (const CommandEntry& entry : commands()) rows.push_back({std::string(entry.name), std::string(entry.summary)});
  return fmt::format(
      "{}\n\nUsage: tilingcalc COMMAND [OPTIONS]\n\nCommands:\n{}\n"
      "`tilingcalc COMMAND --help` gives a command's options, and `tilingcalc --version` the version.\n"
      "Exit status: {}\n\n"
      "Examples:\n"
      "  tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b\n"
      "  tilingcalc run op.json --soc ascend910b3 -o json\n",
      kProgramSummary, align_columns(rows), kExitStatuses);
}

const CommandEntry& command_named(std::string_view name) {
  std::vector<std::string> names;
  for (const CommandEntry& entry : commands()) {
    if (entry.name == name) return entry;
    names.emplace_back(entry.name);
  }
  throw InputError(unknown_name("command", name, names));
}

int dispatch(std::vector<std::string> arguments) {
  if (arguments.empty()) {
    fmt::print(stderr, "{}", overview());
    return static_cast<int>(Status::invalid);
  }
  if (arguments[0] == kServeArgument) serve_job();
  const auto is_help = [](const std::string& argument) { return argument == "--help" || argument == "-h"; };
  if (arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  if (is_help(arguments[0])) {
    write_stdout(overview());
  } else if (arguments[0] == "--version") {
    write_stdout(fmt::format("tilingcalc {} (tiler revision {})\n", TILINGCALC_VERSION, kTilerRevision));
  } else if (const CommandEntry& entry = command_named(arguments[0]); std::ranges::any_of(arguments, is_help)) {
    write_stdout(help_text(entry, entry.make()));
  } else {
    const Command command = entry.make();
    parse_arguments(command, {arguments.begin() + 1, arguments.end()});
    arguments.insert(arguments.begin(), "tilingcalc");
    if (command.note_command_line) command.note_command_line(arguments);
    return command.run();
  }
  return 0;
}

}  // namespace
}  // namespace tilingcalc

int main(int argc, char** argv) {
  try {
    return tilingcalc::dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    tilingcalc::print_diagnostic(error.what());
    return static_cast<int>(tilingcalc::Status::invalid);
  }
}
