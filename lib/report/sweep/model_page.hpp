// A model's sweep as a page: the time of each layer against tokens, and the tables of some passes.
#pragma once

#include <span>
#include <string>

#include "tilingcalc/report/sweep/model_report.hpp"

namespace tilingcalc {

// The passes of one setup follow each other. Those without a table are only drawn.
std::string model_page(std::string_view source, std::span<const ForwardPass> passes,
                       std::span<const std::string> notes);

}  // namespace tilingcalc
