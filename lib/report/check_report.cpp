#include "tilingcalc/report/check_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/review/explain/rivals.hpp"
#include "tilingcalc/matmul/review/explain/work.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/record_table.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr double kNotablySlower = 1.01;

// Gives the checked tiling's estimate divided by ours.
std::optional<double> time_ratio(const Checked& checked) {
  if (!checked.ours || !checked.record.estimate) return std::nullopt;
  return checked.record.estimate->time_us / checked.ours->estimate.time_us;
}

Value ours_value(const Checked& checked) {
  if (!checked.ours) return {};
  Value ours;
  ours.add("time_us", rounded(checked.ours->estimate.time_us));
  const std::optional<double> ratio = time_ratio(checked);
  ours.add("speedup", ratio ? Value(rounded(*ratio)) : Value());
  ours.add("bound", name_of(checked.ours->estimate.bound));
  ours.add("bytes_moved", count_value(checked.ours->estimate.bytes_moved));
  ours.add("unpinned", checked.ours_is_unpinned);
  Value& tiling = ours.add("tiling", Value::object());
  for (const Field field : kFields) {
    if (kChosenFields.contains(field)) tiling.add(std::string(name_of(field)), checked.ours->tiling[field]);
  }
  return ours;
}

std::string caveat_lines(const Checked& checked) {
  std::vector<std::string> of_request, of_tiling;
  for (const Change& change : checked.assumed) {
    (key_spelt(change.name) ? of_request : of_tiling).push_back(change.name + " " + change.value);
  }
  TextRows rows;
  if (!checked.unchecked.empty())
    rows.push_back({"Not checked", join(checked.unchecked) + ": a field is missing or out of range"});
  if (!of_request.empty()) rows.push_back({"Assumed", join(of_request)});
  if (!of_tiling.empty()) rows.push_back({"To estimate", join(of_tiling)});
  return align_columns(rows);
}

bool is_illegal(const Record& record) { return worst_of(record.findings) == Severity::error; }

std::string verdict_lines(const Checked& checked) {
  if (is_illegal(checked.record)) return "  This one breaks a rule, so its estimate is no measure of its speed.\n";
  const Tiling &own = *checked.complete, &ours = checked.ours->tiling;
  const double ratio = time_ratio(checked).value_or(1);
  std::string text = fmt::format("  This one is estimated to take {:.2f} times as long as ours", ratio);
  if (ratio >= kNotablySlower) {
    text += ": " + why_slower(assess(*checked.problem, own),
                              {ours, checked.ours->estimate, work_of(*checked.our_problem, ours)});
  }
  const std::string windows = window_differences(ours, own);
  return text + ".\n" + (windows.empty() ? "" : "  Ours has " + windows + ".\n");
}

std::string comparison_lines(const Checked& checked) {
  if (!checked.ours || !checked.problem || !checked.complete || !checked.record.estimate) return "";
  if (checked.ours->tiling == *checked.complete) return "  The same tiling.\n";
  TextRows rows{{"", "estimate", "bound", "moved", "balance", "padding", "cores", "per core", "base block"}};
  const auto add = [&](const char* name, const Problem& problem, const Tiling& t, const Estimate& estimate) {
    const Work work = work_of(problem, t);
    rows.push_back({name, format_time(estimate.time_us), std::string(name_of(estimate.bound)),
                    format_bytes(estimate.bytes_moved), percent_text(work.balance), percent_text(work.padding),
                    std::to_string(t.usedCoreNum), block_text(t, kSingleFields), block_text(t, kBaseFields)});
  };
  add("this", *checked.problem, *checked.complete, *checked.record.estimate);
  add(checked.ours_is_unpinned ? "ours, unpinned" : "ours", *checked.our_problem, checked.ours->tiling,
      checked.ours->estimate);
  return align_columns(rows, "lrlrrrr") + verdict_lines(checked);
}

Value without_commentary(const Value& extras) {
  Value kept;
  for (size_t i = 0; i < extras.keys().size(); ++i) {
    if (!is_commentary(extras.keys()[i])) kept.add(extras.keys()[i], extras.items()[i]);
  }
  return kept;
}

}  // namespace

bool is_commentary(std::string_view name) { return std::ranges::count(extra::kCommentary, name) != 0; }

Value with_place(const Value& extras, int64_t line, std::optional<int64_t> offset) {
  Value result = without_commentary(extras);
  if (line != 0) result.add(extra::kLine, line);
  if (offset) {
    Value& place = result.add(extra::kOffset, Value::object());
    place.add("words", *offset % 4 == 0 ? Value(*offset / 4) : Value());
    place.add("bytes", *offset);
  }
  return result;
}

Record record_of(Checked checked) {
  Value& extras = checked.record.extras;
  if (!checked.problem) return std::move(checked.record);
  extras.add(extra::kUnchecked, Value::list_of(checked.unchecked));
  extras.add(extra::kAssumed, to_value(checked.assumed));
  if (checked.ours) extras.add(extra::kOurs, ours_value(checked));
  return std::move(checked.record);
}

std::string check_table(Checked checked, Style style) {
  Record& record = checked.record;
  record.extras = without_commentary(record.extras);
  std::string findings = finding_lines(record, style);
  if (checked.problem && findings.empty())
    findings = checked.unchecked.empty() ? "  No rule is broken.\n" : "  No rule that could be checked is broken.\n";
  return title_lines(record, style) + titled("", findings) + result_sections(record, style) +
         titled("Our choice", comparison_lines(checked), style) +
         titled("Not in the input", caveat_lines(checked), style) + titled("", indented(record.notes, "Note: "));
}

std::string CheckList::lines_for(const Checked& checked) {
  const Record& record = checked.record;
  std::string text;
  if (const Value* line = record.extras.find(extra::kLine)) text = fmt::format("line {}: ", line->as_text());
  if (const std::string shape = shape_text(record.request); !shape.empty()) {
    text += printable(shape + (record.soc.empty() ? "" : " on " + record.soc)) + ": ";
  }
  text += record.status == Status::ok ? "ok" : style_.red(name_of(record.status));
  if (record.estimate) text += ", estimate " + format_time(record.estimate->time_us);
  if (const std::optional<double> ratio = time_ratio(checked); ratio && !is_illegal(record))
    text += fmt::format(", {:.2f} x ours", *ratio);
  text += "\n" + finding_lines(record, style_);

  std::string caveats = caveat_lines(checked) + indented(record.notes, "  Note: ");
  if (caveats == last_caveats_) return text;
  last_caveats_ = std::move(caveats);
  return text + last_caveats_;
}

}  // namespace tilingcalc
