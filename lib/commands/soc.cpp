#include "tilingcalc/commands/soc.hpp"

#include <memory>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/profiles.hpp"

namespace tilingcalc {
namespace {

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

}  // namespace

Status execute(const SocArguments& arguments) {
  Targets targets = arguments.encoding.targets_for("");
  print_chips(arguments, targets);
  arguments.encoding.warn_if_unused("", targets);
  return Status::ok;
}

}  // namespace tilingcalc
