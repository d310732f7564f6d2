#include "tilingcalc/commands/output.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

bool OutputOptions::is_terminal() const { return is_stdout() && isatty(STDOUT_FILENO) == 1; }

Style OutputOptions::style() const { return {is_terminal() && std::getenv("NO_COLOR") == nullptr}; }

void OutputOptions::refuse_bytes_on_terminal() const {
  if (format == "bin" && is_terminal()) throw InputError("-o bin writes raw bytes: redirect them, or give --out FILE");
}

void write_stdout(std::string_view text) { write_output({}, text); }

void write_output(const OutputOptions& output, std::string_view text) {
  OutputFile file(output);
  file.write(text);
  file.commit();
}

void print_diagnostic(std::string_view message) {
  std::fprintf(stderr, "tilingcalc: %s\n", printable(message).c_str());
}

void warn_of_rows(const std::vector<std::string>& warnings) {
  constexpr size_t kMostShown = 5;
  for (size_t i = 0; i < std::min(kMostShown, warnings.size()); ++i) print_diagnostic("warning: " + warnings[i]);
  if (warnings.size() > kMostShown)
    print_diagnostic("warning: and " + std::to_string(warnings.size() - kMostShown) + " more such rows");
}

Status print_records(const OutputOptions& output, std::span<const Record> records, std::string text) {
  output.refuse_bytes_on_terminal();
  if (text.empty()) text = render_records(records, output.format, output.style());
  if (!text.empty()) write_output(output, text);

  const bool is_binary = output.format == "bin";
  const bool shows_findings =
      output.is_terminal() ? output.format != "cpp" : output.is_stdout() && output.format == "table";
  Status worst = Status::ok;
  for (const Record& record : records) {
    worst = std::max(worst, record.status);
    if (shows_findings) continue;
    const Severity gravest = worst_of(record.findings);
    for (const Finding& finding : record.findings) {
      if ((record.status != Status::ok && finding.severity == gravest) || is_binary)
        print_diagnostic(finding_text(finding));
    }
    if (!is_binary) continue;
    for (const std::string& note : record.notes) print_diagnostic("note: " + note);
  }
  return worst;
}

Status print_checked(const OutputOptions& output, const Checked& checked) {
  const Record record = record_of(checked);
  return print_records(output, {&record, 1}, output.format == "table" ? check_table(checked, output.style()) : "");
}

}  // namespace tilingcalc
