// Explanations as one self-contained page.

#include <fmt/core.h>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/explain/formats.hpp"
#include "tilingcalc/report/explain/pictures.hpp"
#include "tilingcalc/report/record_table.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

Html paragraph(std::string_view kind, std::string_view text) { return element("p", {{"class", kind}}, text) + "\n"; }

Html bullets(const std::vector<std::string>& sentences) {
  Html items;
  for (const std::string& sentence : sentences) items += element("li", sentence);
  return sentences.empty() ? Html() : element("ul", items) + "\n";
}

Html section_html(const Section& section) {
  Html html = element("h2", section.title);
  if (!section.bars.empty()) html += bar_picture(section.title, section.bars);
  if (!section.table.empty()) html += html_table(section.table);
  html += bullets(section.sentences);
  return section.code.empty() ? html : html + element("pre", join(section.code, "\n")) + "\n";
}

// The title, and the line on the operands under it.
std::pair<std::string, std::string> heading_of(const Record& record) {
  const std::string lines = title_lines(record, {});
  const size_t end = lines.find('\n');
  return {lines.substr(0, end), std::string(trim(lines.substr(end)))};
}

Html body_of(const Explanation& explanation) {
  const Record& record = explanation.record;
  Html html = paragraph("note", heading_of(record).second);
  for (const Finding& finding : record.findings) html += paragraph(name_of(finding.severity), finding_text(finding));
  std::vector<std::string> summary = summary_of(explanation);
  if (record.estimate) summary.insert(summary.begin(), "Estimate: " + estimate_text(*record.estimate) + ".");
  html += bullets(summary);
  // Groups have no one grid to draw, and get a table instead.
  if (explanation.subject && explanation.groups.empty())
    html += cut_pictures(*explanation.problem, explanation.subject->tiling);
  for (const Section& section : sections_of(explanation)) html += section_html(section);
  if (record.tiling)
    html += element("h2", "TCubeTiling") + element("pre", answer_lines(record) + "\n" + field_lines(record));
  for (const std::string& note : record.notes) html += paragraph("note", "Note: " + note);
  return html;
}

}  // namespace

std::string explanation_page(std::span<const Explanation> explanations) {
  if (explanations.size() == 1) return html_page(heading_of(explanations[0].record).first, body_of(explanations[0]));
  Html body;
  for (const Explanation& explanation : explanations) {
    body += element("h1", {{"style", "margin-top:48px"}}, heading_of(explanation.record).first) + body_of(explanation);
  }
  return html_page(fmt::format("{} tilings", explanations.size()), body);
}

}  // namespace tilingcalc
