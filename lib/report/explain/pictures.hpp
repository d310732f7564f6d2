// The pictures of an explanation's page. Their size does not grow with the shape.
#pragma once

#include <span>

#include "tilingcalc/report/explain/sections.hpp"
#include "tilingcalc/report/html.hpp"

namespace tilingcalc {

// Draws C, and K when it is split, cut into cores' blocks and base blocks, each with a caption.
Html cut_pictures(const Problem& problem, const Tiling& tiling);

Html bar_picture(std::string_view label, std::span<const LabelledBar> bars);

}  // namespace tilingcalc
