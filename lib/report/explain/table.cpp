// An explanation for a terminal.

#include "tilingcalc/report/explain/formats.hpp"
#include "tilingcalc/report/explain/sections.hpp"
#include "tilingcalc/report/record_table.hpp"

namespace tilingcalc {
namespace {

std::string section_lines(const Section& section) {
  TextRows bars;
  for (const LabelledBar& row : section.bars) bars.push_back({row.label, bar(row.fraction()), row.amount, row.remark});
  return align_columns(bars, "llr") + align_columns(section.table, section.alignment) + indented(section.sentences) +
         indented(section.code);
}

}  // namespace

std::string explanation_table(const Explanation& explanation, Style style) {
  const Record& record = explanation.record;
  std::string text = title_lines(record, style) + titled("", finding_lines(record, style)) +
                     titled("", answer_lines(record)) + titled("", indented(summary_of(explanation))) +
                     titled("TCubeTiling", field_lines(record), style);
  for (const Section& section : sections_of(explanation)) text += titled(section.title, section_lines(section), style);
  return text + titled("", indented(record.notes, "Note: "));
}

}  // namespace tilingcalc
