#include <memory>

#include "encoding_flag.hpp"
#include "output.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/profiles.hpp"

namespace tilingcalc {
namespace {

struct SocArguments {
  Request chip;
  OutputOptions output;
  EncodingFlag encoding;
};

void print_chips(const SocArguments& arguments, Targets& targets) {
  if (arguments.chip == Request()) {
    write_output(arguments.output, render_catalogue(built_in_profiles(), arguments.output.format));
    return;
  }
  if (arguments.chip.has(Key::soc) && arguments.chip.has(Key::platform))
    throw InputError("give either NAME or --platform");
  const std::shared_ptr<const Target> target = targets.of(arguments.chip);
  write_output(arguments.output, render_profile(*target->chip, arguments.output.format));
  for (const std::string& note : target->notes) print_diagnostic("note: " + note);
}

int run_soc(const SocArguments& arguments) {
  Targets targets = arguments.encoding.targets_for("");
  print_chips(arguments, targets);
  arguments.encoding.warn_if_unused("", targets);
  return 0;
}

}  // namespace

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
  arguments->encoding.add_to(command);
  add_output_options(command, arguments->output, {"table", "json", "jsonl", "csv", "yaml"});
  command.examples = {
      {"tilingcalc soc", "Every built-in chip"},
      {"tilingcalc soc 910b3 -o yaml > mine.yaml", "A profile to edit and give to --platform"},
      {"tilingcalc soc --platform mine.yaml", "What a profile file comes to"},
  };
  command.run = [arguments] { return run_soc(*arguments); };
  return command;
}

}  // namespace tilingcalc
