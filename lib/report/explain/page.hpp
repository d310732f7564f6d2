// Explanations as one self-contained page.
#pragma once

#include <span>
#include <string>

#include "tilingcalc/matmul/review/explain/explanation.hpp"

namespace tilingcalc {

std::string explanation_page(std::span<const Explanation> explanations);

}  // namespace tilingcalc
