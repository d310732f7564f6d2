// The tests of the rules that come from running the vendor's kernel. Like those of tests.hpp, only ../rules.cpp calls
// them.
#pragma once

#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {

// grid.cpp
Test nd_align_cut, quantised_split_k;
// blocks.cpp
Test int8_step_n, k_loops_tail, bias16;
// l1.cpp
Test gemv_l1, gemv16_l1, l1_outer_bias, l1_scales, l1_top, batch_l1;
// modes.cpp
Test outer_steps, outer_empty_copy, outer_l0, nbuffer33_step_m, nbuffer33_tail;
// mx.cpp
Test mx_scale_room, mx_l0c, mx_split_k, mx_factor, mx_norm_scale;
// batch.cpp
Test batch_num, batch_bias, batch_cut, batch_int8_k, batch_stride;
// through_ub.cpp: a chip whose operands pass through UB.
Test c32_rows, c16_rows, c8_rows, int8_b_squares, local_workspace;

// Parts of messages, in buffers.cpp. "A 4096 + B 8192 = 12288 bytes, but L1 has 8192".
std::string overflow_text(Buffer buffer, const Problem& p, const Tiling& t);
// "128 x 256 x 1024".
std::string core_block_text(const Tiling& t);

}  // namespace tilingcalc::rule_tests
