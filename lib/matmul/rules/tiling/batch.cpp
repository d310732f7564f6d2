// What IterateBatch demands. A tiling without a BatchNum is for a kernel that loops a plain Matmul, and needs none of
// it.
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

constexpr int64_t kLongestStride = 65535;

// From three matrices on, one instruction copies them all, with a stride from each to the next.
bool is_copied_by_stride(const Problem& p, const Tiling& t, Side side) {
  return batch_num_of(p, t) > 2 && p.input[side].batch > 1;
}

}  // namespace

void batch_num(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.BatchNum > 0) return;
  verdict.report("BatchNum is ", t.BatchNum, ", which leaves IterateBatch's L1 buffers empty", [&]() -> std::string {
    if (p.batch_num != 0) return ", but batch_num is " + std::to_string(p.batch_num);
    return ": call SetBatchNum (--batch-num), or give --iterate-batch=0 if the kernel loops a plain Matmul over the "
           "matrices";
  });
}

void batch_bias(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t last = parts_along(p, t, Axis::n)[1];
  if (batch_num_of(p, t) == 0 || t.singleCoreN >= p.size[Axis::n] || last == t.singleCoreN) return;
  verdict.report("IterateBatch reads singleCoreN ", t.singleCoreN,
                 " values of the bias for the last block too, which is ", last, " wide, and so reads past the bias");
}

void batch_cut(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t matrices = batch_num_of(p, t);
  if (matrices == 0) return;
  for (const Axis axis : kAxes) {
    const int64_t single = t.single(axis), size = p.size[axis];
    // In the other layouts, M is outermost and sets no stride.
    const bool sets_stride = matrices > 1 && (axis != Axis::m || p.batch_layout == BatchLayout::normal);
    const bool sets_pitch = axis == inner_axis(p, Side::a) || axis == inner_axis(p, Side::b);
    if (sets_stride ? single == size : single >= size || !sets_pitch) continue;
    verdict.report(kSingleFields[axis], " ", single, " is not ", axis, " = ", size, ", but with BatchNum ", matrices,
                   " IterateBatch takes ", sets_stride ? "the distance between matrices" : "the row pitch", " from it");
  }
  const bool is_normal = p.batch_layout == BatchLayout::normal;
  if (!is_normal && (p.batch_layout != BatchLayout::bsngd || matrices == 1)) return;
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    const bool has_other_pitch = operand.pitch() != p.size[inner_axis(p, side)];
    const bool has_more_rows = product(operand.org, operand.org_k) != product(p.extent(side), p.size[Axis::k]);
    if (operand.format == Format::nd && (has_other_pitch || (has_more_rows && is_normal && matrices > 1))) {
      verdict.report(side, " is part of a larger matrix, but IterateBatch takes its pitches from the core's sizes");
    }
  }
}

void batch_int8_k(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (batch_num_of(p, t) == 0) return;
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    if (operand.bits != 8 || operand.k_inner) continue;
    if (parts_along(p, t, axis_of(side))[0] <= operand.c0 && !is_copied_by_stride(p, t, side)) continue;
    for (const int64_t k : parts_along(p, t, Axis::k)) {
      if (round_up(k, kFractal) == round_up(k, operand.c0)) continue;
      verdict.report("IterateBatch pads K = ", k, " of ", side, ", which is ", operand.dtype, " and stored along ",
                     axis_of(side), ", to ", round_up(k, kFractal), " when it copies and to ", round_up(k, operand.c0),
                     " when it reads");
      break;
    }
  }
}

void batch_stride(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    if (!is_copied_by_stride(p, t, side)) continue;
    const Operand& operand = p.input[side];
    const int64_t padded = l1_block_bytes(p, side, t.single(side), t.singleCoreK) / operand.bits * 8;
    // Matrices that are interleaved row by row lie one row apart.
    const bool lie_whole = p.batch_layout == BatchLayout::normal || p.batch_layout == BatchLayout::bngs1s2;
    const int64_t source_stride = lie_whole ? product(operand.org, operand.org_k) : operand.pitch();
    if (padded <= kLongestStride || source_stride >= kLongestStride) continue;
    verdict.report("a padded matrix of ", side, " has ", padded, " elements, but with BatchNum ", batch_num_of(p, t),
                   " they are copied by one instruction, whose stride in L1 wraps above ", kLongestStride);
  }
}

}  // namespace tilingcalc::rule_tests
