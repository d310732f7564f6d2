#include "tilingcalc/commands/explain.hpp"

#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/explain/json.hpp"
#include "tilingcalc/report/explain/page.hpp"
#include "tilingcalc/report/explain/table.hpp"

namespace tilingcalc {
namespace {

std::vector<Explanation> explanations_for(ExplainArguments& arguments) {
  const TilingSource& source = arguments.source;
  Targets targets = source.encoding.targets_for(source.path);
  arguments.measured.load(source.options.flags, targets, arguments.search);
  std::vector<Explanation> explanations;
  const auto add = [&](Checked checked) {
    explanations.push_back(explain(std::move(checked), arguments.search, targets));
  };
  if (source.path.empty()) {
    if (source.offset.bytes || source.offset.all) throw InputError("--offset needs a FILE");
    if (source.options.flags == Request())
      throw InputError("give a FILE with a tiling, or a request with --m, --n and --k");
    CheckOptions options = source.options;
    options.targets = &targets;
    SearchOptions best_only = arguments.search;
    best_only.top = 1;
    const Record record = run_matmul(*targets.of(options.flags), options.flags, best_only);
    add(check_record(record, options));
    arguments.measured.note_result(record);
    arguments.measured.warn_if_unused();
    FlagWatch watch(options.flags, targets);
    watch.note_row({});
    watch.note_result(record);
    watch.warn();
    source.encoding.warn_if_unused("", targets);
    if (!record.tiling && !options.edits.empty()) warn_unused("--set", "there is no tiling to edit");
  } else {
    for_each_checked(source, targets, add);
  }
  return explanations;
}

}  // namespace

Status execute(ExplainArguments arguments) {
  arguments.output.may_refresh = arguments.source.encoding.name().empty() && !arguments.measured.is_given();
  if (arguments.search.top != kUsualRivals) warn_of_hidden_runners_up(arguments.search, arguments.output.format);
  const OutputOptions& output = arguments.output;
  const std::vector<Explanation> explanations = explanations_for(arguments);
  std::vector<Record> records;
  records.reserve(explanations.size());
  for (const Explanation& explanation : explanations) records.push_back(explained_record(explanation));
  if (output.format == "html") {
    write_output(output, explanation_page(explanations));
  } else if (output.format == "table") {
    std::string text;
    for (const Explanation& explanation : explanations) {
      text += (text.empty() ? "" : "\n") + explanation_table(explanation, output.style());
    }
    write_output(output, text);
  } else {
    return print_records(output, records);
  }
  return report_status(output, records);
}

}  // namespace tilingcalc
