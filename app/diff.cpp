#include <memory>

#include "encoding_flag.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "shared_options.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/input_file.hpp"
#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/diff/output.hpp"
#include "unused_flags.hpp"

namespace tilingcalc {
namespace {

struct DiffArguments {
  std::string old_path, new_path, old_encoding, new_encoding;
  DiffOptions options;
  OutputOptions output;
};

int run_diff(const DiffArguments& arguments) {
  if (arguments.new_path.empty()) throw InputError("give two files, OLD and NEW");
  if (arguments.old_path == "-" && arguments.new_path == "-") throw InputError("only one file can be standard input");
  InputFile before(arguments.old_path, arguments.old_encoding), after(arguments.new_path, arguments.new_encoding);
  Targets targets;
  DiffOptions options = arguments.options;
  // A mistake in the flags is not each row's, and must show even where every row names its chip.
  if (options.flags.has(Key::platform) || options.flags.has(Key::compiled_json)) targets.of(options.flags);
  FlagWatch watch(options.flags, targets, options.offset);
  options.targets = &targets;
  options.watch = [&](const TilingEntry& entry) { watch.note_entry(entry); };
  const Diff diff({before, source_name(arguments.old_path)}, {after, source_name(arguments.new_path)}, options);

  OutputFile file(arguments.output);
  write_diff(diff, arguments.output.format, arguments.output.style(), [&](std::string_view text) { file.write(text); });
  file.commit();
  watch.warn();
  if (options.strict && !options.max_slowdown)
    warn_unused("--strict", "it goes with --max-slowdown, and without that any difference fails");
  return static_cast<int>(diff.summary().fails() ? Status::failed : Status::ok);
}

}  // namespace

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
  command.examples = {
      {"tilingcalc diff golden.csv new.csv --max-slowdown 5% --strict -o markdown", "A gate for CI"},
      {"tilingcalc diff b1.json b3.json --ignore soc", "The same requests on two chips"},
      {"tilingcalc diff before.log after.log", "What an edit changed in the logged tilings"},
  };
  command.run = [arguments] { return run_diff(*arguments); };
  return command;
}

}  // namespace tilingcalc
