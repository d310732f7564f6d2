#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/invocation.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/report/profiles.hpp"

namespace tilingcalc {

Status execute_soc(Arguments& arguments) {
  if (arguments.has_flag(Key::soc) && arguments.has_flag(Key::platform))
    throw InputError("give either NAME or --platform");
  Invocation call(arguments);
  if (arguments.flags == Request()) {
    write_output(arguments.output, render_catalogue(built_in_profiles(), arguments.output.format));
  } else {
    const auto target = call.targets.of(arguments.flags);
    write_output(arguments.output, render_profile(*target->chip, arguments.output.format));
    for (const std::string& note : target->notes) print_diagnostic("note: " + note);
  }
  call.warn_of_unused_flags();
  return Status::ok;
}

}  // namespace tilingcalc
