#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {

void packed_k(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.baseK % kPackedKUnit == 0) return;
  verdict.report(p.mx ? "MX" : "a sparse B", " needs baseK to be a multiple of ", kPackedKUnit, ", not ", t.baseK);
}

void outer_product(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.singleCoreK > t.baseK) {
    verdict.report("the outer product needs baseK ", t.baseK, " to hold all of singleCoreK ", t.singleCoreK);
  }
  if (const int64_t bytes = product(bytes_in(Buffer::l0c, p, t), 2); bytes > p.capacity[Buffer::l0c]) {
    verdict.report("the outer product keeps ", 2 * t.dbL0C, " base blocks of C, ", bytes, " bytes, but L0C has ",
                   p.capacity[Buffer::l0c]);
  }
}

void outer_steps(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (const Side paired = t.iterateOrder == 0 ? Side::b : Side::a; t.step(paired) == 1) {
    verdict.report("the outer product with iterateOrder ", t.iterateOrder, " needs ", kSideFields[paired].step,
                   " above 1");
  }
}

void outer_empty_copy(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const int64_t unit = inner_unit(p, side);
    if (t.base(side) % unit == 0 || t.step(side) == 1 || t.single(side) > t.base(side)) continue;
    verdict.report("the core has one block of ", side, ", whose ", kSideFields[side].base, " ", t.base(side),
                   " is not a multiple of ", unit,
                   ", so the outer product's second copy is empty and a debug build aborts");
  }
}

void outer_l0(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  // The half in use carries over from one call, or one matrix, to the next.
  const bool takes_several = known.contains(Field::usedCoreNum) &&
                             (call_count(p, t) > t.usedCoreNum || std::min(batch_num_of(p, t), p.batch) > 1);
  if (!has_several_c_blocks(p, t) && !takes_several) return;
  for (const Side side : kSides) {
    const int64_t bytes = l0_block_bytes(p, side, widths_along(p, t, axis_of(side))[0], widths_along(p, t, Axis::k)[0]);
    const int64_t half = p.capacity[side == Side::a ? Buffer::l0a : Buffer::l0b] / 2;
    if (bytes <= half) continue;
    verdict.report("a block of ", side, " takes ", bytes,
                   " bytes, but Norm's outer product always alternates between the halves of L0", side,
                   ", and a half has ", half);
  }
}

void nbuffer33(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t m_blocks = ceil_div(t.singleCoreM, t.baseM);
  if (m_blocks > kNBufferBlocks || k_blocks(t) > kNBufferBlocks) {
    verdict.report("NBuffer33 keeps at most 3 x 3 base blocks of A, but singleCoreM ", t.singleCoreM, " x singleCoreK ",
                   t.singleCoreK, " is ", m_blocks, " x ", k_blocks(t), " blocks of ", t.baseM, " x ", t.baseK);
  } else if (t.stepKa != k_blocks(t) || t.stepKb != k_blocks(t)) {
    verdict.report("NBuffer33 keeps all of A's block in L1, which needs stepKa = stepKb = ", k_blocks(t));
  }
}

void nbuffer33_step_m(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (const int64_t m_blocks = ceil_div(t.singleCoreM, t.baseM); t.stepM < m_blocks && m_blocks <= kNBufferBlocks) {
    verdict.report("NBuffer33 keeps all of A's block in L1, which needs stepM ", m_blocks);
  }
}

void nbuffer33_tail(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t k = parts_along(p, t, Axis::k)[1], blocks = ceil_div(k, t.baseK);
  if (blocks >= std::min<int64_t>(t.stepKa, k_blocks(t))) return;
  verdict.report("the last part of K, ", k, ", has ", blocks,
                 " blocks, and NBuffer33's debug build aborts on fewer than stepKa ", t.stepKa);
}

}  // namespace tilingcalc::rule_tests
