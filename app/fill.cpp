#include "tilingcalc/commands/fill.hpp"

#include <memory>

#include "shared_options.hpp"
#include "tilingcalc/core/numbers.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostRepeats = 100'000;

}  // namespace

Command fill_command() {
  const auto arguments = std::make_shared<FillArguments>();
  FillArguments& taken = *arguments;
  Command command;
  command.options = {
      {"MANIFEST", "", "The manifest.csv that --trial wrote",
       [&taken](const std::string& path) { taken.manifest = non_empty(path); }},
      {"PROFILE", "", "op_summary.csv, kernel_details.csv, or the folder that msprof or msprof op wrote",
       [&taken](const std::string& path) { taken.profile = non_empty(path); }},
      {"--kernel-name", "NAME", "How your kernel's name or type begins, if the profile holds others too",
       [&taken](const std::string& name) { taken.kernel = non_empty(name); }},
      {"--repeats", "N", "How often each candidate was launched in a row (default 1); the median counts",
       [&taken](const std::string& text) { taken.loop.repeats = parse_integer(text, 1, kMostRepeats); }},
      {"--warm-up", "N", "Further launches of each candidate before those, which do not count (default 0)",
       [&taken](const std::string& text) { taken.loop.warm_up = parse_integer(text, 0, kMostRepeats); }},
  };
  add_encoding_option(command, taken.encoding);
  add_out_option(command, taken.output);
  command.examples = {
      {"tilingcalc fill trial/manifest.csv op_summary.csv --kernel-name my_matmul --warm-up 2 --repeats 5 --out "
       "times.csv",
       "The times of a trial, for --measured or calibrate"},
  };
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
