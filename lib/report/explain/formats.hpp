// The forms that an explanation can be printed in.
#pragma once

#include <span>
#include <string>

#include "tilingcalc/matmul/review/explain/explanation.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

std::string explanation_table(const Explanation& explanation, Style style);
std::string explanation_page(std::span<const Explanation> explanations);

// Gives the record with the extra `explain`, whose sections docs/tile.md describes.
Record explained_record(const Explanation& explanation);

}  // namespace tilingcalc
