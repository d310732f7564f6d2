// A subcommand as data. The parser, the help, the manual page and shell completion are all made from this.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/status.hpp"

namespace tilingcalc {

struct Arguments;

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

using Options = std::vector<Option>;

struct Command {
  std::string_view name, summary;
  Status (*execute)(Arguments&);
  // The options write to these arguments.
  Options (*options)(Arguments&);
  // The long names of the options that --help shows, with spaces between them. If this is empty, it shows all.
  std::string_view usual_options;
  // Command lines, each with what it does.
  std::vector<std::pair<std::string_view, std::string_view>> examples;

  // Gives the options for showing, and not for taking values.
  Options described_options() const;
};

inline constexpr std::string_view kProgramSummary =
    "Tiling calculator for Huawei Ascend chips; needs no CANN and no NPU";

inline constexpr std::string_view kExitStatuses =
    "0 fine; 1 a negative answer (no tiling, a broken rule, a difference); 2 bad usage or input.";

// All commands, in the order in which the help lists them.
std::span<const Command> commands();

}  // namespace tilingcalc
