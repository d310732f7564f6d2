#include <algorithm>

#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/rule_tests/tests.hpp"

namespace tilingcalc::rule_tests {

void base_align(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  for (const Axis axis : kAxes) {
    const int64_t base = t.base(axis), unit = base_unit(p, axis);
    if (base % unit == 0 || !known.contains(kBaseFields[axis])) continue;
    const Operand& a = p.input[Side::a];
    const bool fp32_block = axis == Axis::k && a.dtype == Dtype::float32 && base % a.c0 == 0;
    const bool whole_axis = base == (known.contains(kSingleFields[axis]) ? t.single(axis) : p.size[axis]);
    verdict.report(fp32_block || whole_axis ? Severity::warning : Severity::error, kBaseFields[axis], " ", base,
                   " is not a multiple of ", unit);
  }
}

void inner_align(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    const int64_t base = t.base(side), unit = inner_unit(p, side);
    if (base % unit == 0 || base >= t.single(side)) continue;
    // Blocks that are copied one by one each start a fractal of their own; those of an operand in TSCM do not.
    const bool copied_singly = operand.format == Format::nd && t.step(side) == 1 && operand.position != Position::tscm;
    verdict.report(copied_singly ? Severity::warning : Severity::error, kSideFields[side].base, " ", base,
                   " is not a multiple of ", unit, ", though ", operand.dtype, " ", side, " is stored along ",
                   axis_of(side), " and one block does not cover the core's ", t.single(side));
  }
}

void fp32_k8(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.baseK == p.input[Side::a].c0 && t.stepKb != 1) {
    verdict.warn("stepKb is ", t.stepKb, ", but float32 with baseK ", t.baseK, " is known to work only with 1");
  }
}

void window(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const int64_t extent = t.step(side) * t.base(side), k = t.step_k(side) * t.baseK;
    const int64_t rows = p.input[side].k_inner ? extent : k, columns = p.input[side].k_inner ? k : extent;
    if (rows > kMaxWindowRows || columns > kMaxWindowColumns) {
      verdict.error(side, "'s L1 window has ", rows, " stored rows and ", columns, " columns; one copy takes at most ",
                    kMaxWindowRows, " and ", kMaxWindowColumns);
    }
  }
}

void mmad(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Field field : kBaseFields) {
    if (t[field] > kMaxMmadSize) verdict.error(field, " ", t[field], " exceeds a cube instruction's ", kMaxMmadSize);
  }
}

void depth(const Problem& /*p*/, const Tiling& t, FieldSet known, Verdict& verdict) {
  for (const Side side : kSides) {
    const SideFields& fields = kSideFields[side];
    const int64_t blocks = t.step(side) * t.step_k(side), depth = t.depth(side);
    if (depth == blocks || depth == 2 * blocks || !known.contains_all({fields.step, fields.step_k, fields.depth}))
      continue;
    verdict.report(depth % blocks == 0 ? Severity::warning : Severity::error, fields.depth, " ", depth,
                   " is not 1 or 2 times ", fields.step, " ", t.step(side), " x ", fields.step_k, " ", t.step_k(side),
                   " = ", blocks);
  }
}

void step_mn(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    if (t.step(side) == 1 || is_resident(t, side)) continue;
    verdict.error(kSideFields[side].step, " is ", t.step(side), ", but under MDL it must be 1 while ",
                  kSideFields[side].step_k, " ", t.step_k(side), " holds less than all ", k_blocks(t), " blocks of K");
  }
}

void k_loops(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t loads_a = ceil_div(k_blocks(t), t.stepKa), loads_b = ceil_div(k_blocks(t), t.stepKb);
  if (std::max(loads_a, loads_b) % std::min(loads_a, loads_b) != 0) {
    verdict.warn("the ", k_blocks(t), " blocks of K take ", loads_a, " loads of A (stepKa ", t.stepKa, ") and ",
                 loads_b, " of B (stepKb ", t.stepKb, "), and neither count divides the other");
  }
}

void k_steps(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t larger = std::max(t.stepKa, t.stepKb), smaller = std::min(t.stepKa, t.stepKb);
  if (larger % smaller != 0 && larger < k_blocks(t)) {
    verdict.error("of stepKa ", t.stepKa, " and stepKb ", t.stepKb, ", neither divides the other or holds all ",
                  k_blocks(t), " blocks of K");
  }
}

}  // namespace tilingcalc::rule_tests
