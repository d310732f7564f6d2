#include <fmt/core.h>

#include <memory>

#include "encoding_flag.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/input_file.hpp"
#include "tilingcalc/input/timings/manifest.hpp"
#include "tilingcalc/report/record_csv.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostRepeats = 100'000;

struct FillArguments {
  std::string manifest, profile, kernel;
  LaunchLoop loop;
  EncodingFlag encoding;
  OutputOptions output;
};

std::string manifest_text(const Manifest& manifest) {
  std::string text;
  const auto add = [&](const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
      append_csv_text(text, cell);
      text += &cell == &cells.back() ? '\n' : manifest.separator;
    }
  };
  add(manifest.header);
  for (const CsvRow& row : manifest.rows) add(row.cells);
  return text;
}

int run_fill(FillArguments& arguments) {
  if (arguments.profile.empty())
    throw InputError("give a trial's manifest.csv, and then the profiler's file or folder");
  InputFile file(arguments.manifest, arguments.encoding.name());
  Manifest manifest = read_manifest(file, source_name(arguments.manifest));
  const std::vector<ProfiledLaunch> launches =
      read_launches(arguments.profile, arguments.kernel, arguments.encoding.name());
  const std::vector<std::string> warnings = fill_manifest(manifest, launches, arguments.loop);
  arguments.output.completed_input = arguments.manifest;
  write_output(arguments.output, manifest_text(manifest));
  for (const std::string& warning : warnings) print_diagnostic("warning: " + warning);
  return 0;
}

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
  taken.encoding.add_to(command);
  add_out_option(command, taken.output);
  command.examples = {
      {"tilingcalc fill trial/manifest.csv op_summary.csv --kernel-name my_matmul --warm-up 2 --repeats 5 --out "
       "times.csv",
       "The times of a trial, for --measured or calibrate"},
  };
  command.run = [arguments] { return run_fill(*arguments); };
  return command;
}

}  // namespace tilingcalc
