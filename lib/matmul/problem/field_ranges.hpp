// The values that a field must have to mean anything at all: the rule `range`.
#pragma once

#include <algorithm>
#include <array>

#include "tilingcalc/core/tiling.hpp"

namespace tilingcalc {

struct FieldRange {
  Field field;
  int32_t least = 1, most = INT32_MAX;

  bool holds(int32_t value) const { return value >= least && value <= most; }
};

inline constexpr auto kFieldRanges =
    std::to_array<FieldRange>({{Field::usedCoreNum}, {Field::M},           {Field::N},
                               {Field::Ka},          {Field::Kb},          {Field::singleCoreM},
                               {Field::singleCoreN}, {Field::singleCoreK}, {Field::baseM},
                               {Field::baseN},       {Field::baseK},       {Field::depthA1},
                               {Field::depthB1},     {Field::stepM},       {Field::stepN},
                               {Field::stepKa},      {Field::stepKb},      {Field::dbL0A, 1, 2},
                               {Field::dbL0B, 1, 2}, {Field::dbL0C, 1, 2}, {Field::iterateOrder, 0, 1},
                               {Field::isBias, 0, 1}});

// Whether every one of `fields` keeps its range, if it has one.
inline bool in_range(const Tiling& tiling, FieldSet fields) {
  return std::ranges::all_of(kFieldRanges, [&](const FieldRange& range) {
    return !fields.contains(range.field) || range.holds(tiling[range.field]);
  });
}

}  // namespace tilingcalc
