#include "tilingcalc/commands/diff.hpp"

#include <memory>

#include "shared_options.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/diff/output.hpp"

namespace tilingcalc {

Command diff_command() {
  const auto arguments = std::make_shared<DiffArguments>();
  const auto ignore = [arguments](const std::string& names) {
    for (const std::string_view name : split(names, ',')) arguments->options.ignored.emplace_back(trim(name));
  };
  const auto take_encodings = [arguments](const std::string& text) {
    const size_t comma = text.find(',');
    arguments->old_encoding = parse_encoding(text.substr(0, comma));
    arguments->new_encoding = parse_encoding(text.substr(comma + 1));
  };
  Command command;
  command.options = {
      {"OLD", "", "Results in any form that check reads; - is standard input",
       [arguments](const std::string& path) { arguments->old_path = path; }},
      {"NEW", "", "The results to compare with them",
       [arguments](const std::string& path) { arguments->new_path = path; }},
      {.names = "--ignore",
       .value_name = "NAMES",
       .help = "Request keys to pair without, and results not to compare: soc, baseK, estimate",
       .take = ignore,
       .repeatable = true},
      {"--max-slowdown", "PERCENT",
       "Fail only when a time rises by more than this or cannot be had, or a result is no longer ok",
       [arguments](const std::string& text) { arguments->options.max_slowdown = parse_percentage(text); }},
      {"--encoding", "NAME[,NAME]", "The encoding of both files, or of each: gbk, utf-8,utf-16 (default utf-8)",
       take_encodings},
  };
  add_strict_option(
      command, arguments->options.strict,
      "With --max-slowdown, fail too on what is suspect, such as a new warning or a request that is gone");
  add_offset_option(command, arguments->options.offset);
  add_request_options(command, arguments->options.flags);
  add_output_options(command, arguments->output, diff_formats());
  command.usual_options = "--ignore --max-slowdown --encoding --strict --soc --dtype --output --json --out";
  command.examples = {
      {"tilingcalc diff golden.csv new.csv --max-slowdown 5% --strict -o markdown", "A gate for CI"},
      {"tilingcalc diff b1.json b3.json --ignore soc", "The same requests on two chips"},
      {"tilingcalc diff before.log after.log", "What an edit changed in the logged tilings"},
  };
  command.run = [arguments] { return static_cast<int>(execute(*arguments)); };
  return command;
}

}  // namespace tilingcalc
