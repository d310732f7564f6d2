#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "help.hpp"
#include "parser.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/runner/serve.hpp"

namespace tilingcalc {
namespace {

const CommandEntry& command_named(std::string_view name) {
  std::vector<std::string> names;
  for (const CommandEntry& entry : commands()) {
    if (entry.name == name) return entry;
    names.emplace_back(entry.name);
  }
  throw InputError(unknown_name("command", name, names));
}

// The next file to be opened would take the place of a closed stream, and get its messages. Reading a closed standard
// input and writing to a closed standard output still fail.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
  }
}

int dispatch(std::vector<std::string> arguments) {
  if (arguments.empty()) {
    fmt::print(stderr, "{}", overview());
    return static_cast<int>(Status::invalid);
  }
  if (arguments[0] == kServeArgument) serve_job();
  const auto is_help = [](const std::string& argument) { return argument == "--help" || argument == "-h"; };
  const auto is_help_all = [](const std::string& argument) {
    return argument == "--help-all" || argument == "--help_all";
  };
  if (arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  if (is_help(arguments[0])) {
    write_stdout(overview());
  } else if (is_help_all(arguments[0])) {
    write_stdout(overview());
    for (const CommandEntry& entry : commands()) write_stdout("\n\n" + full_help(entry));
  } else if (arguments[0] == "--version") {
    write_stdout(fmt::format("tilingcalc {} (tiler revision {})\n", TILINGCALC_VERSION, kTilerRevision));
  } else if (const CommandEntry& entry = command_named(arguments[0]); std::ranges::any_of(arguments, is_help_all)) {
    write_stdout(full_help(entry));
  } else if (std::ranges::any_of(arguments, is_help)) {
    write_stdout(short_help(entry));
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
  tilingcalc::occupy_closed_streams();
  try {
    return tilingcalc::dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    tilingcalc::print_diagnostic(error.what());
    return static_cast<int>(tilingcalc::Status::invalid);
  }
}
