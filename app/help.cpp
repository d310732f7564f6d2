#include "help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kHelpWidth = 120;
constexpr std::string_view kCommandThatDescribesKeys = "matmul";

std::vector<std::string> help_row(const Option& option) {
  return {option.value_name.empty() ? option.names : option.names + " " + option.value_name, option.help};
}

std::string help_page(const Command& command, const Options& options, std::string_view listed) {
  std::string usage = options.empty() ? "" : " [OPTIONS]";
  for (const Option& option : options) {
    if (option.is_positional()) usage += " " + option.names + (option.repeatable ? "..." : "");
  }
  std::string page =
      fmt::format("{}\nUsage: tilingcalc {}{}\n{}\nExamples:\n", command.summary, command.name, usage, listed);
  for (const auto& [line, purpose] : command.examples) page += fmt::format("  # {}\n  {}\n", purpose, line);
  return page;
}

std::string request_key_names(const Options& options) {
  std::string lines, line = " ";
  for (const Option& option : options) {
    if (!option.is_request_key) continue;
    if (line.size() + option.names.size() >= kHelpWidth) lines += std::exchange(line, " ") + "\n";
    line += " " + option.names;
  }
  return fmt::format("\nRequest keys, which `tilingcalc {} --help-all` describes:\n{}{}\n", kCommandThatDescribesKeys,
                     lines, line);
}

}  // namespace

std::string overview() {
  TextRows rows;
  for (const Command& command : commands()) rows.push_back({std::string(command.name), std::string(command.summary)});
  return fmt::format(
      "{}\n\nUsage: tilingcalc COMMAND [OPTIONS]\n\nCommands:\n{}\n"
      "`tilingcalc COMMAND --help` shows a command's usual options, and `--help-all` shows all of them.\n"
      "`tilingcalc --version` shows the version.\n"
      "Exit status: {}\n\n"
      "Examples:\n"
      "  tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b\n"
      "  tilingcalc run op.json --soc ascend910b3 -o json\n",
      kProgramSummary, align_columns(rows), kExitStatuses);
}

std::string short_help(const Command& command) {
  const Options options = command.described_options();
  const std::vector<std::string_view> usual = split(command.usual_options, ' ');
  TextRows rows;
  for (const Option& option : options) {
    const bool is_usual = std::ranges::count(usual, split(option.names, ',').back()) != 0;
    if (is_usual || option.is_positional() || command.usual_options.empty()) rows.push_back(help_row(option));
  }
  const size_t others = options.size() - rows.size();
  if (others != 0) rows.push_back({"--help-all", fmt::format("Show the other {} options too", others)});
  return help_page(command, options, rows.empty() ? "" : "\nOptions:\n" + align_columns(rows));
}

std::string full_help(const Command& command) {
  const Options options = command.described_options();
  const bool names_keys =
      std::ranges::any_of(options, &Option::is_request_key) && command.name != kCommandThatDescribesKeys;
  std::vector<std::pair<std::string, TextRows>> groups;
  for (const Option& option : options) {
    if (names_keys && option.is_request_key) continue;
    auto group = std::ranges::find_if(groups, [&](const auto& known) { return known.first == option.group; });
    if (group == groups.end()) group = groups.insert(group, {option.group, {}});
    group->second.push_back(help_row(option));
  }
  std::string listed;
  for (const auto& [title, rows] : groups) listed += fmt::format("\n{}:\n{}", title, align_columns(rows));
  return help_page(command, options, names_keys ? listed + request_key_names(options) : listed);
}

}  // namespace tilingcalc
