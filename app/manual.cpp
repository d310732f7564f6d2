// The manual page.

#include <fmt/core.h>

#include "help.hpp"
#include "shared_options.hpp"

namespace tilingcalc {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '-': escaped += "\\-"; break;
      case '\\': escaped += "\\e"; break;
      case '\'': escaped += "\\(aq"; break;
      case '`': escaped += "\\(ga"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string option_entry(const Option& option) {
  const std::string value = option.value_name.empty() ? "" : " \\fI" + roff(option.value_name) + "\\fR";
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(option.names), value, roff(option.help));
}

std::string command_section(const Command& command) {
  const Options options = command.described_options();
  std::string text =
      fmt::format(".SS tilingcalc {}\n{}.{}\n", command.name, roff(command.summary),
                  std::ranges::any_of(options, &Option::is_request_key) ? " It takes the request options." : "");
  for (const Option& option : options) {
    if (!option.is_request_key) text += option_entry(option);
  }
  for (const auto& [line, purpose] : command.examples)
    text += fmt::format(".PP\n{}:\n.RS\n.EX\n{}\n.EE\n.RE\n", roff(purpose), roff(line));
  return text;
}

}  // namespace

std::string manual_page() {
  std::string page = fmt::format(
      ".TH TILINGCALC 1\n.SH NAME\ntilingcalc \\- {}\n.SH SYNOPSIS\n\\fBtilingcalc\\fR \\fICOMMAND\\fR "
      "[\\fIOPTIONS\\fR]\n"
      ".SH DESCRIPTION\ntilingcalc chooses its own legal Matmul tiling, which may differ from CANN's.\n"
      "Its times are estimates.\n.SH COMMANDS\n",
      roff(kProgramSummary));
  for (const Command& command : commands()) page += command_section(command);
  page += ".SH REQUEST OPTIONS\nThe option \\fB\\-\\-dtype\\-a\\fR is the key \\fBdtype_a\\fR in CSV and JSON.\n";
  std::string group;
  const Arguments none;
  for (const Option& option : key_options(none, {})) {
    if (option.group != group) page += ".SS " + roff(group = option.group) + "\n";
    page += option_entry(option);
  }
  return page + ".SH EXIT STATUS\n" + roff(kExitStatuses) +
         "\n"
         ".SH ENVIRONMENT\n.TP\n.B ASCEND_GLOBAL_LOG_LEVEL\n0 debug, 1 info, 2 warning, 3 error (the default), 4 "
         "none.\n"
         ".TP\n.B NO_COLOR\nWhen set, a terminal gets no colour.\n";
}

}  // namespace tilingcalc
