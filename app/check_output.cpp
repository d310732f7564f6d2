#include "check_output.hpp"

#include <fmt/core.h>

#include "output.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/formats.hpp"
#include "tilingcalc/report/record_json.hpp"

namespace tilingcalc {

int print_checked(const OutputOptions& output, const Checked& checked) {
  const Record record = record_of(checked);
  if (output.format != "table") return print_records(output, {&record, 1});
  write_output(output, check_table(checked, output.style()));
  return report_status(output, {&record, 1});
}

void CheckedListPrinter::add(Checked checked) {
  const Record& record = checked.record;
  const bool is_first = counts_.total() == 0;
  ++counts_[record.status];
  warned_ += record.status == Status::ok && !record.findings.empty() ? 1 : 0;
  if (output_.format == "table") {
    file_.write(list_.lines_for(checked));
  } else if (output_.format == "json") {
    file_.write((is_first ? "[\n" : ",\n") + to_json(to_value(record_of(std::move(checked))), 2));
  } else if (output_.format == "jsonl") {
    file_.write(to_json(to_value(record_of(std::move(checked)))) + "\n");
  } else {
    held_.push_back(record_of(std::move(checked)));
  }
}

int CheckedListPrinter::finish() {
  if (output_.format == "json") file_.write("\n]\n");
  const std::string rest = held_.empty() ? "" : render_records(held_, output_.format);
  file_.write(rest);
  if (held_.empty() || !rest.empty()) file_.commit();
  print_diagnostic(fmt::format("{} checked: {} ok ({} with warnings), {} failed, {} invalid", counts_.total(),
                               counts_[Status::ok], warned_, counts_[Status::failed], counts_[Status::invalid]));
  return static_cast<int>(counts_.worst());
}

}  // namespace tilingcalc
