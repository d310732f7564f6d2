// An explanation in words, once. The table and the page both lay out these sections.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/review/explain/explanation.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

struct BarPart {
  std::string name;
  double fraction = 0;  // of the whole bar, which it may overrun
};

struct LabelledBar {
  std::string label;
  std::vector<BarPart> parts;
  std::string amount, remark;
  bool stands_out = false;

  double fraction() const;
};

// Its members are shown in this order.
struct Section {
  std::string title;
  std::vector<LabelledBar> bars;
  TextRows table;  // with a header
  std::string alignment;
  std::vector<std::string> sentences;
  std::vector<std::string> code;
};

// Gives the short answer: what bounds the time, and what would help most.
std::vector<std::string> summary_of(const Explanation& explanation);

// Gives only the sections that have something to say.
std::vector<Section> sections_of(const Explanation& explanation);

}  // namespace tilingcalc
