#include "tilingcalc/commands/soc.hpp"

#include <memory>

#include "shared_options.hpp"

namespace tilingcalc {

Command soc_command() {
  const auto arguments = std::make_shared<SocArguments>();
  Command command;
  const auto take = [&chip = arguments->chip](Key key) {
    return [&chip, key](const std::string& text) { chip.parse(key, text); };
  };
  command.options.push_back({"NAME", "", "A chip or a family; without it, all are listed", take(Key::soc)});
  for (const Key key : {Key::platform, Key::compiled_json}) {
    command.options.push_back({flag_of(key), "FILE", std::string(info_of(key).help), take(key)});
  }
  add_encoding_option(command, arguments->encoding);
  add_output_options(command, arguments->output, {"table", "json", "jsonl", "csv", "yaml"});
  command.examples = {
      {"tilingcalc soc", "Every built-in chip"},
      {"tilingcalc soc 910b3 -o yaml > mine.yaml", "A profile to edit and give to --platform"},
      {"tilingcalc soc --platform mine.yaml", "What a profile file comes to"},
  };
  command.run = [arguments] { return static_cast<int>(execute(*arguments)); };
  return command;
}

}  // namespace tilingcalc
