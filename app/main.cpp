#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "help.hpp"
#include "parser.hpp"
#include "tilingcalc/commands/arguments.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/runner/serve.hpp"

namespace tilingcalc {
namespace {

const Command& command_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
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

int dispatch(std::vector<std::string> words) {
  if (words.empty()) {
    fmt::print(stderr, "{}", overview());
    return static_cast<int>(Status::invalid);
  }
  if (words[0] == kServeArgument) serve_job();
  const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  const auto is_help_all = [](const std::string& word) { return word == "--help-all" || word == "--help_all"; };
  if (words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (is_help(words[0])) {
    write_stdout(overview());
  } else if (is_help_all(words[0])) {
    write_stdout(overview());
    for (const Command& command : commands()) write_stdout("\n\n" + full_help(command));
  } else if (words[0] == "--version") {
    write_stdout(fmt::format("tilingcalc {} (tiler revision {})\n", TILINGCALC_VERSION, kTilerRevision));
  } else if (const Command& command = command_named(words[0]); std::ranges::any_of(words, is_help_all)) {
    write_stdout(full_help(command));
  } else if (std::ranges::any_of(words, is_help)) {
    write_stdout(short_help(command));
  } else {
    Arguments arguments{.command_line = words};
    arguments.command_line.insert(arguments.command_line.begin(), "tilingcalc");
    parse_arguments(command.options(arguments), {words.begin() + 1, words.end()});
    return static_cast<int>(command.execute(arguments));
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
