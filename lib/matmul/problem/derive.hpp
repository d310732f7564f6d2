// The fields of a tiling that nobody chooses: they echo the problem or follow from the chosen ones.
#pragma once

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

constexpr FieldSet operator|(FieldSet left, FieldSet right) {
  left.bits |= right.bits;
  return left;
}

inline constexpr FieldSet kSingles{Field::singleCoreM, Field::singleCoreN, Field::singleCoreK};
inline constexpr FieldSet kBases{Field::baseM, Field::baseN, Field::baseK};
inline constexpr FieldSet kSteps{Field::stepM, Field::stepN, Field::stepKa, Field::stepKb};
inline constexpr FieldSet kDepths{Field::depthA1, Field::depthB1};
// The fields that cut the problem between cores.
inline constexpr FieldSet kGridFields = kSingles | FieldSet{Field::usedCoreNum};
// The fields that a tiler decides. It decides mxTypePara too, but only for MX.
inline constexpr FieldSet kChosenFields =
    kGridFields | kBases | kSteps | kDepths | FieldSet{Field::iterateOrder, Field::dbL0A, Field::dbL0B, Field::dbL0C};

// Compares two tilings by the first chosen field in which they differ. The result is below, at or above 0.
inline int compare_chosen(const Tiling& one, const Tiling& another) {
  for (const Field field : kFields) {
    if (kChosenFields.contains(field) && one[field] != another[field]) return one[field] < another[field] ? -1 : 1;
  }
  return 0;
}

// Overwrites every other field. The chosen ones must not be negative. An MX tiling without factors gets 1 for each.
void derive_fields(const Problem& problem, Tiling& tiling);

// The values of transLength and shareUbSize. Both are 0, except on chips that convert ND in UB.
int64_t trans_length(const Problem& problem, const Tiling& tiling);
int64_t share_ub_size(const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
