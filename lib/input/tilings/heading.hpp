// The lines above a tiling in our table and our C++, which say what it was made for.
#pragma once

#include <optional>
#include <string_view>

#include "tilingcalc/core/request.hpp"

namespace tilingcalc {

// The chip, if the line is a title such as "Matmul 64 x 64 x 64 (M x N x K) on Ascend910B3".
std::optional<Request> request_in_title(std::string_view line);
// Adds what a later line says, if it is one such as "A float16 ND, B int8 ND, C float16 ND, L2 cold" or
// "Tiling key  8 (MDL + cube + B transposed)".
void read_heading_line(std::string_view line, std::string_view title, Request& request);

}  // namespace tilingcalc
