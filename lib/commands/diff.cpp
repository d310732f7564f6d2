#include <set>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/report/diff/output.hpp"

namespace tilingcalc {

Status execute_diff(Arguments& arguments) {
  if (arguments.second_path.empty()) throw InputError("give two files, OLD and NEW");
  if (arguments.path == "-" && arguments.second_path == "-") throw InputError("only one file can be standard input");
  InputFile before(arguments.path, arguments.encoding), after(arguments.second_path, arguments.second_encoding);
  Invocation call(arguments);
  DiffOptions options{arguments.flags,        arguments.offset, arguments.ignored,
                      arguments.max_slowdown, arguments.strict, &call.targets};
  // The files are meant to differ in an ignored key, so its flag is only for the rows that lack it.
  Request binding = arguments.flags;
  for (const std::string& name : arguments.ignored) {
    const std::optional<Key> key = find_key(name);
    if (key) binding.unset(*key);
    if (key == Key::soc) binding.unset(Key::platform);
  }
  std::set<std::string> notes;
  options.prepare = [&](Case& entry) {
    if (entry.record.tiling) {
      for (const std::string& note : obey_flags(binding, entry, call.targets)) notes.insert(note);
    }
    call.watch.note_dump(entry);
    call.watch.note_row(entry.record.request);
  };
  const Diff diff({before, source_name(arguments.path)}, {after, source_name(arguments.second_path)}, options);

  OutputFile file(arguments.output);
  write_diff(diff, arguments.output.format, arguments.output.style(), [&](std::string_view text) { file.write(text); });
  file.commit();
  for (const std::string& note : notes) print_diagnostic("note: " + note);
  call.warn_of_unused_flags();
  if (options.strict && !options.max_slowdown)
    warn_unused("--strict", "it goes with --max-slowdown, and without that any difference fails");
  return diff.summary().fails() ? Status::failed : Status::ok;
}

}  // namespace tilingcalc
