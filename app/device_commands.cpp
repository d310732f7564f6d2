// The flags of the commands that serve a real device: export, fill, calibrate and soc.

#include <fmt/core.h>

#include "model_options.hpp"
#include "shared_options.hpp"
#include "tilingcalc/commands/calibrate.hpp"
#include "tilingcalc/commands/export.hpp"
#include "tilingcalc/commands/fill.hpp"
#include "tilingcalc/commands/soc.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"

namespace tilingcalc {
namespace {

void take_range(ExportArguments& arguments, const std::string& text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() > 2 || text.find(',') != std::string::npos ||
      std::ranges::any_of(ends, [](auto end) { return trim(end).empty(); })) {
    throw InputError(in_quotes(text) + " is not FIRST:LAST, such as 1:8192; every M between them is served");
  }
  DynamicMOptions& options = arguments.options;
  options.first = parse_integer(ends.front(), 1, limits::kMaxSize);
  options.last = parse_integer(ends.back(), 1, limits::kMaxSize);
  if (options.first > options.last)
    throw InputError(fmt::format("the range is reversed: it ends at {}, before {}", options.last, options.first));
  arguments.has_range = true;
}

void take_key(ExportArguments& arguments, Key key, const std::string& text) {
  if (key == Key::m) return take_range(arguments, text);
  arguments.axes.push_back(parse_axis(key, text));
  if (arguments.axes.back().size() > 1 && key != Key::soc && key != Key::platform) {
    throw InputError("only M and the chip may have several values here; list other requests in a table");
  }
}

}  // namespace

Command export_command() {
  const auto owner = std::make_shared<ExportArguments>();
  ExportArguments& arguments = *owner;
  Command command = command_of(
      owner,
      {option("FILE", "", "A table of requests, or a config.json: each named row gets a function",
              text_into(arguments.path)),
       option("--name", "NAME", "The function's name (default matmul_tiling_for), or what the rows' names follow",
              [&arguments](Text name) { arguments.name = identifier_from(name); }),
       option("--tolerance", "PERCENT", "How far an estimate may exceed that of its M's own tiling (default 3%)",
              [&arguments](Text text) { arguments.options.tolerance = parse_percentage(text) / 100; }),
       option("--constant", "", "For one shape, write the kernel's MatmulApiStaticTiling instead",
              switch_into(arguments.is_constant)),
       option(
           "--tokens", "FIRST:LAST", "The same as --m, for a model's layers",
           [&arguments](Text text) { take_range(arguments, text); }, kModelGroup),
       model_options(arguments.model), encoding_option(arguments.encoding),
       key_options([&arguments](Key key, Text text) { take_key(arguments, key, text); }),
       wide_option(arguments.options.search), measured_option(arguments.measured), out_option(arguments.output)});
  command.usual_options =
      "--name --tolerance --constant --soc --m --n --k --dtype --dtype-c --format-b --trans-b --bias --cores --l2 "
      "--measured --out";
  command.examples = {
      {"tilingcalc export --soc 910b3 --m 1:8192 --n 11008 --k 4096 --dtype bf16 --trans-b --name up --out up.h",
       "A function for op_host that serves every M of the range"},
      {"tilingcalc export layers.csv --m 1:4096 --soc 910b1,910b3", "One for each row, which takes the chip too"},
      {"tilingcalc export --soc 910b3 --m 128 --n 4096 --k 4096 --constant --name kDecode",
       "A constant tiling for the kernel"},
  };
  command.note_command_line = [&arguments](std::vector<std::string> words) {
    arguments.command_line = std::move(words);
  };
  return command;
}

Command fill_command() {
  const auto owner = std::make_shared<FillArguments>();
  FillArguments& arguments = *owner;
  constexpr int64_t kMostRepeats = 100'000;
  Command command = command_of(
      owner,
      {option("MANIFEST", "", "The manifest.csv that --trial wrote", text_into(arguments.manifest)),
       option("PROFILE", "", "op_summary.csv, kernel_details.csv, or the folder that msprof or msprof op wrote",
              text_into(arguments.profile)),
       option("--kernel-name", "NAME", "How your kernel's name or type begins, if the profile holds others too",
              text_into(arguments.kernel)),
       option("--repeats", "N", "How often each candidate was launched in a row (default 1); the median counts",
              number_into(arguments.loop.repeats, 1, kMostRepeats)),
       option("--warm-up", "N", "Further launches of each candidate before those, which do not count (default 0)",
              number_into(arguments.loop.warm_up, 0, kMostRepeats)),
       encoding_option(arguments.encoding), out_option(arguments.output)});
  command.examples = {
      {"tilingcalc fill trial/manifest.csv op_summary.csv --kernel-name my_matmul --warm-up 2 --repeats 5 --out "
       "times.csv",
       "The times of a trial, for --measured or calibrate"},
  };
  return command;
}

Command calibrate_command() {
  const auto owner = std::make_shared<CalibrateArguments>();
  CalibrateArguments& arguments = *owner;
  Command command = command_of(
      owner,
      {repeatable(option("FILE", "", "Tables of tilings or requests with measured_us, or profiles; - is standard input",
                         each_into(arguments.files))),
       encoding_option(arguments.encoding), request_options(arguments.flags),
       output_options(arguments.output, {"yaml", "json"})});
  command.usual_options = "--encoding --soc --platform --dtype --l2 --output --out";
  command.examples = {
      {"tilingcalc calibrate times.csv --soc ascend910b3 --out mine.yaml",
       "A profile for --platform, from a filled-in manifest"},
      {"tilingcalc calibrate kernel_details.csv --soc ascend310b1",
       "The same from a model's profile, which has no tilings"},
  };
  return command;
}

Command soc_command() {
  const auto owner = std::make_shared<SocArguments>();
  SocArguments& arguments = *owner;
  const auto chip_option = [&arguments](const char* names, const char* value_name, std::string_view help, Key key) {
    return option(names, value_name, std::string(help),
                  [&arguments, key](Text text) { arguments.chip.parse(key, text); });
  };
  Command command =
      command_of(owner, {chip_option("NAME", "", "A chip or a family; without it, all are listed", Key::soc),
                         chip_option("--platform", "FILE", info_of(Key::platform).help, Key::platform),
                         chip_option("--compiled-json", "FILE", info_of(Key::compiled_json).help, Key::compiled_json),
                         encoding_option(arguments.encoding),
                         output_options(arguments.output, {"table", "json", "jsonl", "csv", "yaml"})});
  command.examples = {
      {"tilingcalc soc", "Every built-in chip"},
      {"tilingcalc soc 910b3 -o yaml > mine.yaml", "A profile to edit and give to --platform"},
      {"tilingcalc soc --platform mine.yaml", "What a profile file comes to"},
  };
  return command;
}

}  // namespace tilingcalc
