#include "tilingcalc/commands/calibrate.hpp"

#include <memory>

#include "shared_options.hpp"

namespace tilingcalc {

Command calibrate_command() {
  const auto arguments = std::make_shared<CalibrateArguments>();
  Command command;
  command.options.push_back(
      {.names = "FILE",
       .help = "Tables of tilings or requests with measured_us, or profiles; - is standard input",
       .take = [&files = arguments->files](const std::string& path) { files.push_back(non_empty(path)); },
       .repeatable = true});
  add_encoding_option(command, arguments->encoding);
  add_request_options(command, arguments->flags);
  add_output_options(command, arguments->output, {"yaml", "json"});
  command.usual_options = "--encoding --soc --platform --dtype --l2 --output --out";
  command.examples = {
      {"tilingcalc calibrate times.csv --soc ascend910b3 --out mine.yaml",
       "A profile for --platform, from a filled-in manifest"},
      {"tilingcalc calibrate kernel_details.csv --soc ascend310b1",
       "The same from a model's profile, which has no tilings"},
  };
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
