#include "tilingcalc/commands/export.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "model_options.hpp"
#include "shared_options.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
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
  const auto arguments = std::make_shared<ExportArguments>();
  ExportArguments& taken = *arguments;
  Command command;
  command.options = {
      {"FILE", "", "A table of requests, or a config.json: each named row gets a function",
       [&taken](const std::string& path) { taken.path = non_empty(path); }},
      {"--name", "NAME", "The function's name (default matmul_tiling_for), or what the rows' names follow",
       [&taken](const std::string& name) { taken.name = identifier_from(name); }},
      {"--tolerance", "PERCENT", "How far an estimate may exceed that of its M's own tiling (default 3%)",
       [&taken](const std::string& text) { taken.options.tolerance = parse_percentage(text) / 100; }},
      {"--constant", "", "For one shape, write the kernel's MatmulApiStaticTiling instead",
       [&taken](const std::string& on) { taken.is_constant = parse_switch(on); }},
  };
  command.options.push_back({"--tokens", "FIRST:LAST", "The same as --m, for a model's layers",
                             [&taken](const std::string& text) { take_range(taken, text); }, kModelGroup});
  add_model_options(command, taken.model);
  add_encoding_option(command, taken.encoding);
  add_key_options(command, [&taken](Key key, const std::string& text) { take_key(taken, key, text); });
  add_wide_option(command, taken.options.search);
  add_measured_option(command, taken.measured);
  add_out_option(command, taken.output);
  command.usual_options =
      "--name --tolerance --constant --soc --m --n --k --dtype --dtype-c --format-b --trans-b --bias --cores --l2 "
      "--measured --out";
  command.examples = {
      {"tilingcalc export --soc 910b3 --m 1:8192 --n 11008 --k 4096 --dtype bf16 --trans-b --l2 cold --name up --out "
       "up.h",
       "A function for op_host that serves every M of the range"},
      {"tilingcalc export layers.csv --m 1:4096 --soc 910b1,910b3", "One for each row, which takes the chip too"},
      {"tilingcalc export --m 128 --n 4096 --k 4096 --constant --name kDecode", "A constant tiling for the kernel"},
  };
  command.note_command_line = [&taken](std::vector<std::string> words) { taken.command_line = std::move(words); };
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
