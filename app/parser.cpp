#include "parser.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

std::vector<std::string> commands_taking(std::string_view name) {
  std::vector<std::string> takers;
  const auto is_named = [&](const Option& option) { return std::ranges::count(split(option.names, ','), name) != 0; };
  for (const Command& command : commands()) {
    if (std::ranges::any_of(command.described_options(), is_named)) takers.emplace_back(command.name);
  }
  return takers;
}

const Option& option_named(const Options& options, std::string_view name) {
  std::vector<std::string> names;
  for (const Option& option : options) {
    for (const std::string_view known : split(option.names, ',')) {
      if (known == name) return option;
      if (known.starts_with("--")) names.emplace_back(known);
    }
  }
  if (const std::vector<std::string> takers = commands_taking(name); !takers.empty()) {
    throw InputError(
        fmt::format("unknown option {} for this command; it goes with {}", in_quotes(name), join_or(takers)));
  }
  const std::vector<std::string> nearest = nearest_names(name, names);
  throw InputError(fmt::format("unknown option {}; {}", in_quotes(name),
                               nearest.empty() ? "--help-all lists them" : "did you mean " + join_or(nearest) + "?"));
}

bool is_switch_value(std::string_view text) try {
  for (const std::string_view item : split(text, ',')) parse_switch(item);
  return true;
} catch (const InputError&) {
  return false;
}

// Finds the options in use, since declaring all of them would take longer than tiling. On the way it accepts
// --dtype_a for --dtype-a, and `--bias false` for --bias=false.
std::vector<const Option*> options_in(const Options& options, std::vector<std::string>& arguments) {
  std::vector<const Option*> used;
  for (auto argument = arguments.begin(); argument != arguments.end() && *argument != "--"; ++argument) {
    if (argument->size() < 2 || argument->front() != '-') continue;
    const bool is_long = argument->starts_with("--");
    const size_t name_size = is_long ? std::min(argument->find('='), argument->size()) : 2;
    std::replace(argument->begin(), argument->begin() + static_cast<std::ptrdiff_t>(name_size), '_', '-');
    const std::string name = argument->substr(0, name_size);
    const Option& option = option_named(options, name);
    if (std::ranges::find(used, &option) == used.end()) {
      used.push_back(&option);
    } else if (!option.repeatable) {
      throw InputError(name, "given twice");
    }

    if (name_size < argument->size()) {
      if (is_long && name_size + 1 == argument->size()) throw InputError(name, "needs a value after `=`");
      continue;
    }
    const bool has_next = argument + 1 != arguments.end() && !argument[1].starts_with("--");
    if (!option.is_switch()) {
      if (!has_next) throw InputError(name, "needs a value");
      ++argument;
    } else if (has_next && is_switch_value(argument[1])) {
      *argument += "=" + argument[1];
      argument = arguments.erase(argument + 1) - 1;
    }
  }
  for (const Option& option : options) {
    if (option.is_positional()) used.push_back(&option);
  }
  return used;
}

}  // namespace

void parse_arguments(const Options& options, std::vector<std::string> arguments) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<const Option*, CLI::Option*>> declared;
  for (const Option* option : options_in(options, arguments)) {
    CLI::Option* parsed = option->is_switch() ? app.add_flag(option->names) : app.add_option(option->names);
    parsed->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option->is_positional() && option->repeatable) parsed->expected(0, -1)->allow_extra_args();
    declared.emplace_back(option, parsed);
  }
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  for (const std::string& extra : app.remaining()) {
    if (extra != "--") throw InputError(fmt::format("unexpected argument {}; see --help", in_quotes(extra)));
  }

  for (const auto& each : declared) {
    const Option& option = *each.first;
    at_place(option.is_positional() ? "" : split(option.names, ',').back(),
             [&] { std::ranges::for_each(each.second->results(), option.take); });
  }
}

}  // namespace tilingcalc
