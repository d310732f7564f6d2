#include "tilingcalc/commands/check_output.hpp"

#include <fmt/core.h>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Status print_checked(const OutputOptions& output, const Checked& checked) {
  const Record record = record_of(checked);
  if (output.format != "table") return print_records(output, {&record, 1});
  write_output(output, check_table(checked, output.style()));
  return report_status(output, {&record, 1});
}

CheckedListPrinter::CheckedListPrinter(const OutputOptions& output)
    : output_(output), file_(output), list_(output.style()) {
  if (output.format == "json") json_.emplace(json_rows(JsonLayout::indented_list));
  if (output.format == "jsonl") json_.emplace(json_rows(JsonLayout::lines));
}

void CheckedListPrinter::add(Checked checked) {
  const Record& record = checked.record;
  ++counts_[record.status];
  warned_ += record.status == Status::ok && !record.findings.empty() ? 1 : 0;
  if (output_.format == "table") {
    file_.write(list_.lines_for(checked));
  } else if (json_) {
    const Record whole = record_of(std::move(checked));
    file_.write(json_->next({&whole, 1}));
  } else {
    held_.push_back(record_of(std::move(checked)));
  }
}

Status CheckedListPrinter::finish() {
  if (json_) file_.write(json_->end());
  const std::string rest = held_.empty() ? "" : render_records(held_, output_.format);
  file_.write(rest);
  if (held_.empty() || !rest.empty()) file_.commit();
  print_diagnostic(fmt::format("{} checked: {} ok ({} with warnings), {} failed, {} invalid", counts_.total(),
                               counts_[Status::ok], warned_, counts_[Status::failed], counts_[Status::invalid]));
  return counts_.worst();
}

}  // namespace tilingcalc
