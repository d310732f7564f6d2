// The tests behind the table in ../rules.cpp, which alone calls them. Except in `range`, every field is in range.
#pragma once

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/matmul/rules/verdict.hpp"

namespace tilingcalc::rule_tests {

using Test = void(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict);

// grid.cpp: the struct itself, and how it cuts the problem.
Test range, echo, cores, grid, split_k, pin, nz_align, int4_even;
// blocks.cpp: base blocks and L1 windows.
Test base_align, inner_align, fp32_k8, window, mmad, depth, step_mn, k_loops, k_steps;
// buffers.cpp and l1.cpp: what must fit.
Test l0a, l0b, l0c, bias_table, l1, ub, ub_trans, operands_fit_ub, vector_ub, batch_fits_l1, workspace;
// modes.cpp and mx.cpp: what the special kernels demand.
Test sparse, mx, outer_product, nbuffer33;

}  // namespace tilingcalc::rule_tests
