#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/report/diff/output.hpp"

namespace tilingcalc {

Status execute_diff(Arguments& arguments) {
  if (arguments.second_path.empty()) throw InputError("give two files, OLD and NEW");
  if (arguments.path == "-" && arguments.second_path == "-") throw InputError("only one file can be standard input");
  InputFile before(arguments.path, arguments.encoding), after(arguments.second_path, arguments.second_encoding);
  Targets targets;
  DiffOptions options{arguments.flags,        arguments.offset, arguments.ignored,
                      arguments.max_slowdown, arguments.strict, &targets};
  // A wrong chip in the flags is reported once, even where every row names its own.
  if (options.flags.has(Key::platform) || options.flags.has(Key::compiled_json)) targets.of(options.flags);
  FlagWatch watch(options.flags, targets, options.offset);
  options.watch = [&](const Case& entry) {
    watch.note_dump(entry);
    watch.note_row(entry.record.request);
  };
  const Diff diff({before, source_name(arguments.path)}, {after, source_name(arguments.second_path)}, options);

  OutputFile file(arguments.output);
  write_diff(diff, arguments.output.format, arguments.output.style(), [&](std::string_view text) { file.write(text); });
  file.commit();
  watch.warn();
  if (options.strict && !options.max_slowdown)
    warn_unused("--strict", "it goes with --max-slowdown, and without that any difference fails");
  return diff.summary().fails() ? Status::failed : Status::ok;
}

}  // namespace tilingcalc
