#include <fmt/core.h>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/formats.hpp"
#include "tilingcalc/report/record_json.hpp"

namespace tilingcalc {
namespace {

// Prints many tilings as they come.
class ListPrinter {
 public:
  explicit ListPrinter(const OutputOptions& output) : output_(output), file_(output), list_(output.style()) {
    if (output.format == "json") json_ = json_rows({.is_list = true, .is_indented = true});
    if (output.format == "jsonl") json_ = json_rows({});
  }

  void add(Checked checked) {
    ++counts_[checked.record.status];
    warned_ += checked.record.status == Status::ok && !checked.record.findings.empty() ? 1 : 0;
    if (output_.format == "table") return file_.write(list_.lines_for(checked));
    held_.push_back(record_of(std::move(checked)));
    if (json_) file_.write(json_->rows(std::exchange(held_, {}), counts_.total() == 1));
  }

  Status finish() {
    if (json_) file_.write(json_->footer);
    const std::string rest = held_.empty() ? "" : render_records(held_, output_.format);
    file_.write(rest);
    if (held_.empty() || !rest.empty()) file_.commit();
    print_diagnostic(fmt::format("{} checked: {} ok ({} with warnings), {} failed, {} invalid", counts_.total(),
                                 counts_[Status::ok], warned_, counts_[Status::failed], counts_[Status::invalid]));
    return counts_.worst();
  }

 private:
  const OutputOptions& output_;
  OutputFile file_;
  CheckList list_;
  std::optional<RowFormat> json_;
  // A CSV's columns depend on every record, and bytes are written for all records or none.
  std::vector<Record> held_;
  StatusCounts counts_{};
  int64_t warned_ = 0;
};

}  // namespace

Status execute_check(Arguments& arguments) {
  if (arguments.path.empty()) throw InputError("give a FILE with tilings, or - for standard input");
  arguments.output.refuse_bytes_on_terminal();
  arguments.allow_refresh();
  arguments.output.keeps_tilings = true;
  Invocation call(arguments);
  Status status = Status::ok;
  std::optional<ListPrinter> many;
  for_each_reviewed(call, [&](Checked checked, bool is_alone) {
    if (is_alone) return void(status = print_checked(arguments.output, checked));
    (many ? *many : many.emplace(arguments.output)).add(std::move(checked));
  });
  call.warn_of_unused_flags();
  return many ? many->finish() : status;
}

}  // namespace tilingcalc
