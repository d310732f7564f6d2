#include "tilingcalc/commands/explain.hpp"

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/report/explain/json.hpp"
#include "tilingcalc/report/explain/page.hpp"
#include "tilingcalc/report/explain/table.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {
namespace {

std::vector<Explanation> explanations_for(ExplainArguments& arguments) {
  const TilingSource& source = arguments.source;
  Targets targets = source.encoding.targets_for(source.path);
  arguments.measured.load(source.flags, {}, arguments.source.encoding, targets, arguments.search);
  std::vector<Explanation> explanations;
  const auto add = [&](Checked checked, bool /*is_alone*/) {
    explanations.push_back(explain(std::move(checked), arguments.search, targets));
  };
  if (source.path.empty()) {
    if (source.offset.bytes || source.offset.all) throw InputError("--offset needs a FILE");
    if (source.flags == Request()) throw InputError("give a FILE with a tiling, or a request with --m, --n and --k");
    SearchOptions best_only = arguments.search;
    best_only.top = 1;
    arguments.answers.load(arguments.output.format, arguments.source.encoding, targets, best_only);
    Checked checked = review(submit_flags(source.flags, source.edits, best_only, targets), {.compares = true});
    arguments.measured.note_result(checked.record);
    add(std::move(checked), true);
    if (source.edits.empty()) arguments.measured.warn_if_unused();
    source.encoding.warn_if_unused("", targets);
  } else if (arguments.answers.is_given() || arguments.output.format == kCannFormat) {
    throw InputError("--answers and -o cann are for a request that is tiled, but FILE gives the tiling");
  } else {
    for_each_reviewed(source, targets, {.compares = true}, add);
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
