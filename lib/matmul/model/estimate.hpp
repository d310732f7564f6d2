// The cost model's answer for one tiling, for display. cost.hpp has the integer cost that ranks tilings.
#pragma once

#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The chosen fields must be positive; the tiling need not be legal.
Estimate estimate(const Problem& problem, const Tiling& tiling);
// This form is for a caller that has the problem's rates already.
Estimate estimate(const Problem& problem, const Rates& rates, const Tiling& tiling);

// The model's error depends on a kernel's length, shape and type, so a profile states one figure for each kind.
using ErrorFigure = int64_t Timing::*;
inline constexpr std::array<ErrorFigure, 6> kErrorFigures{
    &Timing::short_error_percent,   &Timing::medium_error_percent,  &Timing::narrow_error_percent,
    &Timing::float16_error_percent, &Timing::float32_error_percent, &Timing::int8_error_percent};
// The figure that applies to an estimate of `time_us`.
ErrorFigure error_figure_of(const Problem& problem, double time_us);

}  // namespace tilingcalc
