// The tests behind the table in ../rules.cpp, which alone calls them. Except in `range`, every field is in range.
#pragma once

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/matmul/rules/verdict.hpp"

namespace tilingcalc::rule_tests {

using Test = void(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict);

// grid.cpp tests the struct itself, and how it cuts the problem.
Test range, echo, cores, grid, split_k, pin, nz_align, int4_even, nd_align_cut, quantised_split_k;
// blocks.cpp tests base blocks and L1 windows.
Test base_align, inner_align, fp32_k8, window, mmad, depth, step_mn, k_loops, k_loops_tail, k_steps, int8_step_n,
    bias16;
// buffers.cpp and l1.cpp test what must fit.
Test l0a, l0b, l0c, bias_table, ub, ub_trans, operands_fit_ub, vector_ub, workspace, l1, gemv16_l1, batch_fits_l1;
// modes.cpp, mx.cpp and batch.cpp test what the special kernels demand.
Test packed_k, outer_product, outer_steps, outer_empty_copy, outer_l0, nbuffer33, nbuffer33_step_m, nbuffer33_tail;
Test mx, mx_scale_room, mx_l0c, mx_split_k, mx_factor, mx_norm_scale;
Test batch_num, batch_bias, batch_cut, batch_int8_k, batch_stride;
// through_ub.cpp tests what a chip demands whose operands pass through UB.
Test c32_rows, c16_rows, c8_rows, int8_b_squares, local_workspace;

// Says what a buffer would have to hold, as in "A 4096 + B 8192 = 12288 bytes, but L1 has 8192".
std::string overflow_text(Buffer buffer, const Problem& p, const Tiling& t);
// Gives the core's sizes, as in "128 x 256 x 1024".
std::string core_block_text(const Tiling& t);

}  // namespace tilingcalc::rule_tests
