#include "tilingcalc/report/explain/table.hpp"

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/explain/sections.hpp"
#include "tilingcalc/report/record_table.hpp"

namespace tilingcalc {
namespace {

std::string indented(const std::vector<std::string>& lines, std::string_view start = "  ") {
  std::string text;
  for (const std::string& line : lines) text.append(start).append(printable(line)).append("\n");
  return text;
}

std::string section_lines(const Section& section) {
  TextRows bars;
  for (const LabelledBar& row : section.bars) bars.push_back({row.label, bar(row.fraction()), row.amount, row.remark});
  return align_columns(bars, "llr") + align_columns(section.table, section.alignment) + indented(section.sentences) +
         indented(section.code);
}

}  // namespace

std::string explanation_table(const Explanation& explanation, Style style) {
  const Record& record = explanation.record;
  std::string text = title_lines(record, style);
  const auto add = [&](std::string_view title, const std::string& lines) {
    if (!lines.empty()) text += "\n" + (title.empty() ? "" : style.bold(title) + "\n") + lines;
  };
  add("", finding_lines(record, style));
  add("", answer_lines(record));
  add("", indented(summary_of(explanation)));
  add("TCubeTiling", field_lines(record));
  for (const Section& section : sections_of(explanation)) add(section.title, section_lines(section));
  add("", indented(record.notes, "Note: "));
  return text;
}

}  // namespace tilingcalc
