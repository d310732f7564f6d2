// The fields of a tiling that nobody chooses: they echo the problem or follow from the chosen ones.
#pragma once

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// What a tiler decides, mxTypePara aside.
inline constexpr FieldSet kChosenFields{
    Field::usedCoreNum, Field::singleCoreM, Field::singleCoreN, Field::singleCoreK, Field::baseM, Field::baseN,
    Field::baseK,       Field::depthA1,     Field::depthB1,     Field::stepM,       Field::stepN, Field::iterateOrder,
    Field::stepKa,      Field::stepKb,      Field::dbL0A,       Field::dbL0B,       Field::dbL0C};

// Overwrites every other field. The chosen ones must not be negative. An MX tiling without factors gets 1 for each.
void derive_fields(const Problem& problem, Tiling& tiling);

// The two that chips which convert ND in UB need, for a search that must keep `ub` and `ub-trans`. 0 elsewhere.
int64_t trans_length(const Problem& problem, const Tiling& tiling);
int64_t share_ub_size(const Problem& problem, const Tiling& tiling);
// One operand's claim on transLength, on such a chip.
int64_t conversion_bytes(const Problem& problem, const Tiling& tiling, Side side);

}  // namespace tilingcalc
