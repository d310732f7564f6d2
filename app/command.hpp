// A subcommand as data. The parser, the help, the manual page and shell completion are all made from this.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct Option {
  // "--top", "-o,--output", or for a positional argument a word in capitals: "FILE".
  std::string names;
  // "N"; empty for a switch, whose `take` gets "true", or the text after `=`.
  std::string value_name;
  std::string help;
  // An InputError that it throws is reported under the option's name.
  std::function<void(const std::string&)> take;
  std::string group = "Options";
  // The values that shell completion offers.
  std::vector<std::string> choices;
  bool repeatable = false;
  bool is_request_key = false;

  bool is_positional() const { return !names.starts_with('-'); }
  bool is_switch() const { return value_name.empty() && !is_positional(); }
};

struct Command {
  std::vector<Option> options;
  // The long names of the options that --help shows, with spaces between them. If this is empty, it shows all.
  std::string_view usual_options;
  // Command lines, each with what it does.
  std::vector<std::pair<std::string, std::string>> examples;
  // Returns the exit status. It owns, usually through a shared_ptr, what the options write to.
  std::function<int()> run;
  // Optional. It gets the whole command line, from the program's name on.
  std::function<void(std::vector<std::string>)> note_command_line;

  bool takes_request_keys() const { return std::ranges::any_of(options, &Option::is_request_key); }
};

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  Command (*make)();
};

inline constexpr std::string_view kProgramSummary =
    "Tiling calculator for Huawei Ascend chips; needs no CANN and no NPU";

inline constexpr std::string_view kExitStatuses =
    "0 fine; 1 a negative answer (no tiling, a broken rule, a difference); 2 bad usage or input.";

// All commands, in the order in which the help lists them.
std::span<const CommandEntry> commands();

}  // namespace tilingcalc
