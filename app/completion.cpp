// Bash completion.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "help.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

std::vector<std::string> chip_names() {
  std::vector<std::string> names;
  for (const ProfilePtr& chip : built_in_profiles()) {
    for (const std::string& name : {lower_case(chip->family), lower_case(chip->name)}) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

std::vector<std::string> values_of(const Option& option) {
  const std::optional<Key> key = option.is_positional() ? std::nullopt : find_key(option.names);
  if (key == Key::soc) return chip_names();
  std::vector<std::string> values = option.choices;
  if (key && info_of(*key).kind == KeyKind::choice) {
    for (const Choice& choice : info_of(*key).choices().values) values.emplace_back(choice.name);
  } else if (key && info_of(*key).kind == KeyKind::dtype) {
    for (const Dtype dtype : all_dtypes()) values.emplace_back(name_of(dtype));
  }
  return values;
}

}  // namespace

std::string completion_script() {
  std::vector<std::string> command_names;
  std::string flag_cases;
  std::map<std::string, std::vector<std::string>> patterns_by_values;
  for (const Command& command : commands()) {
    command_names.emplace_back(command.name);
    std::vector<std::string> flags{"--help", "--help-all"};
    for (const Option& option : command.described_options()) {
      if (option.is_positional()) continue;
      const std::string values = join(values_of(option), " ");
      for (const std::string_view name : split(option.names, ',')) {
        flags.emplace_back(name);
        if (!values.empty()) patterns_by_values[values].push_back(fmt::format("{}:{}", command.name, name));
      }
    }
    flag_cases += fmt::format("    {}) words='{}' ;;\n", command.name, join(flags, " "));
  }
  patterns_by_values[join(chip_names(), " ")].emplace_back("soc:soc");
  std::string value_cases;
  for (const auto& [values, patterns] : patterns_by_values)
    value_cases += fmt::format("    {}) words='{}' ;;\n", join(patterns, "|"), values);

  return fmt::format(R"(# Bash completion for tilingcalc. Where it offers nothing, bash offers file names.
_tilingcalc() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} command=${{COMP_WORDS[1]}} words=
  if ((COMP_CWORD == 1)); then
    words='{} --help --help-all --version'
  elif [[ $current == -* ]]; then
    case $command in
{}    esac
  else
    case $command:${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _tilingcalc tilingcalc
)",
                     join(command_names, " "), flag_cases, value_cases);
}

}  // namespace tilingcalc
