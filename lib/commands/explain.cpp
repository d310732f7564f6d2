#include <utility>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/explain/formats.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kUsualRivals = 4;

Status print_explanations(const OutputOptions& output, std::span<const Explanation> explanations) {
  std::vector<Record> records;
  std::vector<std::string> tables;
  for (const Explanation& explanation : explanations) {
    records.push_back(explained_record(explanation));
    if (output.format == "table") tables.push_back(explanation_table(explanation, output.style()));
  }
  return print_records(output, records, output.format == "html" ? explanation_page(explanations) : join(tables, "\n"));
}

}  // namespace

Status execute_explain(Arguments& arguments) {
  if (arguments.path.empty()) {
    if (arguments.offset.bytes || arguments.offset.all) throw InputError("--offset needs a FILE");
    if (arguments.flags == Request()) throw InputError("give a FILE with a tiling, or a request with --m, --n and --k");
  } else if (!arguments.answer_files.empty() || arguments.output.format == "cann") {
    throw InputError("--answers and -o cann are for a request that is tiled, but FILE gives the tiling");
  }
  arguments.allow_refresh();
  // Here --top counts the rivals in the explanation, and the record gets no runners-up.
  const size_t top = std::exchange(arguments.search.top, 1);
  if (top > 1 && arguments.output.format == "cpp") warn_unused("--top", "-o cpp holds only the best tiling");
  Invocation call(arguments);
  SearchOptions rivals = call.search;
  rivals.top = top != 0 ? top : kUsualRivals;

  std::vector<Explanation> explanations;
  const auto add = [&](Checked checked, bool /*is_alone*/) {
    explanations.push_back(explain(std::move(checked), rivals, call.targets));
  };
  if (arguments.path.empty()) {
    add(review_flags(call, {.compares = true}), true);
  } else {
    // The timings serve only the rivals, and no record shows that.
    call.has_used_timings = true;
    for_each_reviewed(call, add);
  }
  call.warn_of_unused_flags();
  return print_explanations(arguments.output, explanations);
}

}  // namespace tilingcalc
