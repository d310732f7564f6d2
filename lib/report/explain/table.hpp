// An explanation for a terminal.
#pragma once

#include <string>

#include "tilingcalc/matmul/review/explain/explanation.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

std::string explanation_table(const Explanation& explanation, Style style);

}  // namespace tilingcalc
