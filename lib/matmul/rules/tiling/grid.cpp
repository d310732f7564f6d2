#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

// `whole` is the size from which a lower limit is met, since an axis cannot give more than it has.
void keep_limits(Field field, int64_t value, const SizeLimits& limits, int64_t whole, Verdict& verdict) {
  if (limits.pin != 0 && value != limits.pin) verdict.report(field, " is ", value, " but is pinned to ", limits.pin);
  if (value < limits.least && value < whole)
    verdict.report(field, " ", value, " is below its minimum of ", limits.least);
  if (value > limits.most) verdict.report(field, " ", value, " is above its maximum of ", limits.most);
}

}  // namespace

void range(const Problem& /*p*/, const Tiling& t, FieldSet known, Verdict& verdict) {
  for (const FieldRange& limit : kFieldRanges) {
    if (limit.holds(t[limit.field]) || !known.contains(limit.field)) continue;
    if (limit.most == INT32_MAX) {
      verdict.report(limit.field, " is ", t[limit.field], " but must be positive");
    } else {
      verdict.report(limit.field, " is ", t[limit.field], " but must be ", limit.least, " or ", limit.most);
    }
  }
}

void echo(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  const auto expect = [&](Field field, int64_t asked) {
    if (t[field] != asked && known.contains(field))
      verdict.report(field, " is ", t[field], " but the request has ", asked);
  };
  expect(Field::M, p.input[Side::a].org);
  expect(Field::N, p.input[Side::b].org);
  expect(Field::Ka, p.input[Side::a].org_k);
  expect(Field::Kb, p.input[Side::b].org_k);
  expect(Field::isBias, p.bias.on ? 1 : 0);
}

void cores(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.usedCoreNum > p.cores) {
    verdict.report("usedCoreNum ", t.usedCoreNum, " exceeds the ", p.cores, " cores allowed in ", p.mode, " mode");
  }
}

void grid(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t blocks = block_count(p, t), items = product(blocks, p.batch);
  const auto cut = [&] {
    std::string text;
    for (const Axis axis : kAxes) text += (text.empty() ? "" : " x ") + std::to_string(blocks_along(p, t, axis));
    return text + " blocks (M x N x K)" + (p.batch > 1 ? " of " + std::to_string(p.batch) + " matrices" : "");
  };
  if (items < t.usedCoreNum) {
    verdict.report(cut, " leave ", t.usedCoreNum - items, " of usedCoreNum ", t.usedCoreNum, " idle");
  } else if (!p.is_cyclic() && t.usedCoreNum % blocks != 0) {
    verdict.report(cut, " are not one for each of usedCoreNum ", t.usedCoreNum,
                   ": the kernel must loop over blocks, as in the cyclic distribution",
                   items > t.usedCoreNum ? ", or part of C is never computed" : "");
  }
}

void split_k(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (!splits_k(p, t)) return;
  // The vendor's deterministic kernel has its own loop over the parts, and gives the bias to the first only.
  if (p.bias.on && !p.deterministic) {
    verdict.report_as(Fault::split_k_bias, "singleCoreK ", t.singleCoreK, " splits K = ", p.size[Axis::k], " in ",
                      blocks_along(p, t, Axis::k), " parts, and every part would add the bias");
  } else if (!p.split_k) {
    verdict.report("singleCoreK ", t.singleCoreK, " splits K = ", p.size[Axis::k], ", but split_k was not asked for");
  }
}

void pin(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  for (const Axis axis : kAxes) {
    if (known.contains(kBaseFields[axis]))
      keep_limits(kBaseFields[axis], t.base(axis), p.base[axis], kSaturated, verdict);
    if (!known.contains(kSingleFields[axis])) continue;
    const int64_t single = t.single(axis);
    keep_limits(kSingleFields[axis], single, p.single[axis], p.size[axis], verdict);
    if (single < p.size[axis] && single % p.align[axis] != 0) {
      verdict.report(kSingleFields[axis], " ", single, " is not a multiple of ", kAxisKeys[axis].align, " ",
                     p.align[axis]);
    }
  }
  if (known.contains(Field::usedCoreNum)) keep_limits(Field::usedCoreNum, t.usedCoreNum, {p.pinned_cores}, 0, verdict);
  if (known.contains(Field::iterateOrder) && p.traverse == (t.iterateOrder == 0 ? Traverse::n : Traverse::m)) {
    verdict.report("iterateOrder is ", t.iterateOrder, " but traverse ", p.traverse, " pins it to ",
                   1 - t.iterateOrder);
  }
}

void nz_align(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  // A size that covers all of `whole` makes no cut, and is only unusual.
  const auto expect = [&](const char* matrix, Field field, int64_t unit, int64_t whole) {
    if (t[field] % unit == 0) return;
    verdict.report_as(t[field] < whole ? Fault::nz_align : Fault::nz_align_between_rows, field, " ", t[field],
                      " cuts NZ fractals of ", matrix, ": it is not a multiple of ", unit);
  };
  // A whole axis is padded in storage. A copy can start at any row of a fractal, but not inside a row. That is unproven
  // where UB does the converting.
  const auto expect_cut = [&](const char* matrix, Axis axis, int64_t unit, bool is_inner) {
    if (t.single(axis) != p.size[axis] && (is_inner || p.chip->matmul.converts_nd_in_ub))
      expect(matrix, kSingleFields[axis], unit, is_inner ? p.size[axis] : 0);
  };
  for (const Side side : kSides) {
    for (const Axis axis : {axis_of(side), Axis::k})
      expect_cut(name_of(side), axis, nz_unit(p.input[side], axis == Axis::k), axis == inner_axis(p, side));
    expect_cut("C", axis_of(side), nz_unit(p.c, axis_of(side)), side == Side::b);
  }
  expect("C", Field::baseN, nz_unit(p.c, Axis::n), parts_along(p, t, Axis::n)[0]);
}

void nd_align_cut(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t unit = c0_of(p.c.dtype);
  if (t.singleCoreN >= p.size[Axis::n] || t.singleCoreN % unit == 0) return;
  verdict.report("singleCoreN ", t.singleCoreN, " is not a multiple of ", unit,
                 ", and stores to an ND_ALIGN C are widened to ", kBlockBytes, " bytes, over the next core's columns");
}

void quantised_split_k(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (!splits_k(p, t)) return;
  verdict.report("singleCoreK ", t.singleCoreK, " cuts K in ", blocks_along(p, t, Axis::k),
                 ", and each part would be rounded and saturated to ", p.c.dtype,
                 " before it is added; keep K whole, or sum in 32-bit workspace with deterministic");
}

void int4_even(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    if (const Field field = kSingleFields[inner_axis(p, side)]; p.input[side].bits == 4 && t[field] % 2 != 0)
      verdict.report(field, " ", t[field], " is odd, which cuts a byte of the 4-bit ", side, " in two");
  }
}

}  // namespace tilingcalc::rule_tests
