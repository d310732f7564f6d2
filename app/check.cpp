#include <fmt/core.h>

#include <memory>

#include "output.hpp"
#include "output_file.hpp"
#include "tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/formats.hpp"
#include "tilingcalc/report/record_json.hpp"

namespace tilingcalc {
namespace {

// Prints many tilings as they come. A CSV's columns and the bytes' all-or-nothing need them all first.
class ManyPrinter {
 public:
  explicit ManyPrinter(const OutputOptions& output) : output_(output), file_(output.path), list_(output.style()) {}

  void add(Checked checked) {
    const Record& record = checked.record;
    const bool is_first = total() == 0;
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

  int finish() {
    if (output_.format == "json") file_.write("\n]\n");
    const std::string rest = held_.empty() ? "" : render_records(held_, output_.format);
    file_.write(rest);
    if (held_.empty() || !rest.empty()) file_.commit();
    print_diagnostic(fmt::format("{} checked: {} ok ({} with warnings), {} failed, {} invalid", total(),
                                 counts_[Status::ok], warned_, counts_[Status::failed], counts_[Status::invalid]));
    return static_cast<int>(counts_[Status::invalid] != 0  ? Status::invalid
                            : counts_[Status::failed] != 0 ? Status::failed
                                                           : Status::ok);
  }

 private:
  int64_t total() const { return counts_[Status::ok] + counts_[Status::failed] + counts_[Status::invalid]; }

  const OutputOptions& output_;
  OutputFile file_;
  CheckList list_;
  std::vector<Record> held_;
  EnumArray<Status, int64_t, 3> counts_{};
  int64_t warned_ = 0;
};

struct CheckArguments {
  TilingSource source;
  OutputOptions output;
  bool verify = false;
};

int run_check(const CheckArguments& arguments) {
  if (arguments.source.path.empty()) throw InputError("give a FILE with tilings, or - for standard input");
  if (arguments.output.format == "bin" && arguments.output.is_terminal()) {
    throw InputError("-o bin writes raw bytes: redirect them, or give --out FILE");
  }
  std::vector<Checked> first;
  std::unique_ptr<ManyPrinter> many;
  for_each_checked(arguments.source, [&](Checked checked) {
    if (arguments.verify) verify(checked);
    if (first.empty()) return first.push_back(std::move(checked));
    if (!many) {
      many = std::make_unique<ManyPrinter>(arguments.output);
      many->add(std::move(first.front()));
    }
    many->add(std::move(checked));
  });
  return many ? many->finish() : print_checked(arguments.output, first.at(0));
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  Command command;
  add_tiling_source_options(command, arguments->source);
  command.options.push_back({"--strict", "", "Fail on a warning too", [arguments](const std::string& on) {
                               arguments->source.options.strict = parse_switch(on);
                             }});
  add_verify_option(command, arguments->verify);
  add_output_options(command, arguments->output, record_formats());
  command.examples = {
      {"tilingcalc check plog.log --soc ascend910b3", "Every tiling in a log"},
      {"tilingcalc check tiling.bin --dtype int8 --trans-b --set depthA1=8 --verify",
       "Try an edit of a dump, and replay it"},
      {"tilingcalc check tilings.csv --strict -o csv", "A row of findings for each row of a table"},
  };
  command.run = [arguments] { return run_check(*arguments); };
  return command;
}

}  // namespace tilingcalc
