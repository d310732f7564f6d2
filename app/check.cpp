#include "tilingcalc/commands/check.hpp"

#include <memory>

#include "shared_options.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  Command command;
  add_tiling_source_options(command, arguments->source);
  add_strict_option(command, arguments->review.strict);
  add_verify_option(command, arguments->review.replays);
  add_output_options(command, arguments->output, record_formats());
  command.usual_options =
      "--offset --encoding --set --soc --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --mode --template "
      "--strict --verify --output --json --out";
  command.examples = {
      {"tilingcalc check plog.log --soc ascend910b3", "Every tiling in a log"},
      {"tilingcalc check tiling.bin --dtype int8 --trans-b --set depthA1=8 --verify",
       "Try an edit of a dump, and replay it"},
      {"tilingcalc check tilings.csv --strict -o csv", "A row of findings for each row of a table"},
  };
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
