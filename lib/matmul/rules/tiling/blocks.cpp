#include <algorithm>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

void loads_divide(const char* opening, int64_t blocks, const Tiling& t, Verdict& verdict) {
  const int64_t loads_a = ceil_div(blocks, t.stepKa), loads_b = ceil_div(blocks, t.stepKb);
  if (std::max(loads_a, loads_b) % std::min(loads_a, loads_b) != 0) {
    verdict.report(opening, blocks, " blocks of K take ", loads_a, " loads of A (stepKa ", t.stepKa, ") and ", loads_b,
                   " of B (stepKb ", t.stepKb, "), and neither count divides the other");
  }
}

}  // namespace

void base_align(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  for (const Axis axis : kAxes) {
    const int64_t base = t.base(axis), unit = base_unit(p, axis);
    if (base % unit == 0 || !known.contains(kBaseFields[axis])) continue;
    const Operand& a = p.input[Side::a];
    // The vendor ships tuned float32 tilings whose one block is all of a ragged M.
    const bool is_all_of_m = axis == Axis::m && base == p.size[axis] && a.k_inner && t.stepM == 1;
    const bool is_known_to_run = a.dtype == Dtype::float32 && (axis == Axis::k ? base % a.c0 == 0 : is_all_of_m);
    verdict.report_as(is_known_to_run ? Fault::base_align_float32 : Fault::base_align, kBaseFields[axis], " ", base,
                      " is not a multiple of ", unit,
                      is_known_to_run ? "" : ", so a padded copy overruns its slot in L1");
  }
}

void inner_align(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    const int64_t base = t.base(side), unit = inner_unit(p, side);
    if (base % unit == 0 || base >= t.single(side)) continue;
    // Blocks that are copied one by one each start a fractal of their own. IterateBatch copies whole matrices, and
    // an operand in TSCM is there whole.
    const bool copied_singly = operand.format == Format::nd && t.step(side) == 1 &&
                               operand.position != Position::tscm && batch_num_of(p, t) == 0;
    verdict.report_as(copied_singly ? Fault::inner_align_copied_singly : Fault::inner_align, kSideFields[side].base,
                      " ", base, " is not a multiple of ", unit, ", though ", operand.dtype, " ", side,
                      " is stored along ", axis_of(side), " and one block does not cover the core's ", t.single(side));
  }
}

void fp32_k8(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.baseK == p.input[Side::a].c0 && t.stepKb != 1) {
    verdict.report("stepKb is ", t.stepKb, ", but float32 with baseK ", t.baseK, " always has 1 in CANN's tilings");
  }
}

void window(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const int64_t extent = t.step(side) * t.base(side), k = t.step_k(side) * t.baseK;
    const int64_t rows = p.input[side].k_inner ? extent : k, columns = p.input[side].k_inner ? k : extent;
    if (rows > kMaxWindowRows || columns > kMaxWindowColumns) {
      verdict.report(side, "'s L1 window has ", rows, " stored rows and ", columns, " columns; one copy takes at most ",
                     kMaxWindowRows, " and ", kMaxWindowColumns);
    }
  }
}

void mmad(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Field field : kBaseFields) {
    if (t[field] > kMaxMmadSize) verdict.report(field, " ", t[field], " exceeds a cube instruction's ", kMaxMmadSize);
  }
}

void depth(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  for (const Side side : kSides) {
    const SideFields& fields = kSideFields[side];
    const int64_t blocks = t.step(side) * t.step_k(side), depth = t.depth(side);
    if (depth == blocks || depth == 2 * blocks || !known.contains_all({fields.step, fields.step_k, fields.depth}))
      continue;
    const bool runs = depth % blocks == 0 || p.chip->matmul.takes_any_depth;
    verdict.report_as(runs ? Fault::depth_unused : Fault::depth, fields.depth, " ", depth, " is not 1 or 2 times ",
                      fields.step, " ", t.step(side), " x ", fields.step_k, " ", t.step_k(side), " = ", blocks);
  }
}

void step_mn(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    if (t.step(side) == 1 || t.step_k(side) >= k_blocks(t)) continue;
    verdict.report(kSideFields[side].step, " is ", t.step(side), ", but under MDL it must be 1 while ",
                   kSideFields[side].step_k, " ", t.step_k(side), " holds less than all ", k_blocks(t), " blocks of K");
  }
}

void k_loops(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  loads_divide("the ", k_blocks(t), t, verdict);
}

void k_loops_tail(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t blocks = ceil_div(parts_along(p, t, Axis::k)[1], t.baseK);
  if (blocks != k_blocks(t)) loads_divide("a debug build aborts: the last part's ", blocks, t, verdict);
}

void k_steps(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t larger = std::max(t.stepKa, t.stepKb), smaller = std::min(t.stepKa, t.stepKb);
  if (larger % smaller != 0 && larger < k_blocks(t)) {
    verdict.report("of stepKa ", t.stepKa, " and stepKb ", t.stepKb, ", neither divides the other or holds all ",
                   k_blocks(t), " blocks of K");
  }
}

void int8_step_n(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  const int64_t base = t.baseN, read_pitch = round_up(base, p.input[Side::b].c0);
  if (read_pitch == base || t.stepN == 1) return;
  // The outer product reads two full blocks as one.
  const bool reads_pairs =
      p.schedule == Schedule::outer && (t.iterateOrder == 0 || !known.contains(Field::iterateOrder));
  const auto is_misread = [&](int64_t width) { return width > base && !(reads_pairs && width == 2 * base); };
  if (first_width(copied_widths(p, t, Side::b, false), is_misread) == 0) return;
  verdict.report("with stepN ", t.stepN, " the blocks of a transposed int8 B lie baseN ", base,
                 " apart in L1, but the kernel reads them ", read_pitch, " apart");
}

void bias16(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t copied = round_up(widths_along(p, t, Axis::n)[0], kHalfBiasUnit);
  if (copied <= t.baseN) return;
  verdict.report("a 16-bit bias is copied in units of ", kHalfBiasUnit, " columns, and a debug build aborts: ", copied,
                 " do not fit baseN ", t.baseN);
}

}  // namespace tilingcalc::rule_tests
