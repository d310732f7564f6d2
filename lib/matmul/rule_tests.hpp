// The tests behind the table in rules.cpp, which alone calls them. Except in `range`, every field is in range.
#pragma once

#include <array>

#include "tilingcalc/matmul/problem.hpp"
#include "tilingcalc/matmul/verdict.hpp"

namespace tilingcalc::rule_tests {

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

using Test = void(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict);

// rules_grid.cpp: the struct itself, and how it cuts the problem.
Test range, echo, cores, grid, split_k, pin, nz_align, int4_even;
// rules_blocks.cpp: base blocks and L1 windows.
Test base_align, inner_align, fp32_k8, window, mmad, depth, step_mn, k_loops, k_steps;
// rules_buffers.cpp: what must fit.
Test l0a, l0b, l0c, bias_table, l1, ub, ub_trans, operands_fit_ub, batch_fits_l1, workspace;
// rules_modes.cpp: what the special kernels demand.
Test sparse, mx, outer_product, nbuffer33;

}  // namespace tilingcalc::rule_tests
