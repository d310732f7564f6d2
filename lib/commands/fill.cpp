#include "tilingcalc/commands/fill.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/file.hpp"
#include "tilingcalc/report/record_csv.hpp"

namespace tilingcalc {
namespace {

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

}  // namespace

Status execute(FillArguments arguments) {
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
  return Status::ok;
}

}  // namespace tilingcalc
