#include <algorithm>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/record_csv.hpp"

namespace tilingcalc {

Status execute_fill(Arguments& arguments) {
  if (arguments.second_path.empty())
    throw InputError("give a trial's manifest.csv, and then the capture's file or folder");
  InputFile file(arguments.path, arguments.encoding);
  Manifest manifest = read_manifest(file, source_name(arguments.path));
  // Times that the manifest holds already took a device to get.
  const auto is_untimed = [&](const CsvRow& row) { return trim(row.cells[manifest.time_column]).empty(); };
  if (std::ranges::all_of(manifest.rows, is_untimed)) arguments.output.completed_input = arguments.path;
  const std::vector<ProfiledLaunch> launches =
      read_launches(arguments.second_path, arguments.kernel_name, arguments.encoding);
  const std::vector<std::string> warnings = fill_manifest(manifest, launches, arguments.loop);
  std::string text = csv_line(manifest.header, manifest.separator);
  for (const CsvRow& row : manifest.rows) text += csv_line(row.cells, manifest.separator);
  write_output(arguments.output, text);
  for (const std::string& warning : warnings) print_diagnostic("warning: " + warning);
  return Status::ok;
}

}  // namespace tilingcalc
