#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/footprint.hpp"
#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/rule_tests/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

void packed_k(const char* mode, const Tiling& t, Verdict& verdict) {
  if (t.baseK % kPackedKUnit != 0)
    verdict.error(mode, " needs baseK to be a multiple of ", kPackedKUnit, ", not ", t.baseK);
}

}  // namespace

void sparse(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  packed_k("a sparse B", t, verdict);
}

void mx(const Problem& /*p*/, const Tiling& t, FieldSet known, Verdict& verdict) {
  packed_k("MX", t, verdict);
  for (const Side side : kSides) {
    const int64_t bytes = product(scale_block_bytes(t.base(side), t.baseK), t.db_l0(side));
    if (bytes > kMxScaleL0Bytes)
      verdict.error(side, "'s scales take ", bytes, " bytes in L0, which has ", kMxScaleL0Bytes, " for them");
    if (!known.contains(Field::mxTypePara)) continue;
    const MxFactors factors = mx_factors(t, side);
    const int64_t k_held = product(t.baseK, t.step_k(side), factors.k);
    if (factors.k == 0 || factors.own == 0) {
      verdict.error("mxTypePara ", t.mxTypePara, " gives ", side, " a factor of 0; each is from 1 to ", kMaxMxFactor);
    } else if (factors.own > 1 && k_held < t.singleCoreK) {
      verdict.error("an ", axis_of(side), " factor of ", factors.own, " needs ", side,
                    "'s scales to hold all of singleCoreK ", t.singleCoreK, ", not ", k_held);
    }
  }
}

void outer_product(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (t.singleCoreK > t.baseK) {
    verdict.error("the outer product needs baseK ", t.baseK, " to hold all of singleCoreK ", t.singleCoreK);
  }
  if (const int64_t bytes = product(bytes_in(Buffer::l0c, p, t), 2); bytes > p.capacity[Buffer::l0c]) {
    verdict.error("the outer product keeps ", 2 * t.dbL0C, " base blocks of C, ", bytes, " bytes, but L0C has ",
                  p.capacity[Buffer::l0c]);
  }
  if (const Side paired = t.iterateOrder == 0 ? Side::b : Side::a; t.step(paired) == 1) {
    verdict.error("the outer product with iterateOrder ", t.iterateOrder, " needs ", kSideFields[paired].step,
                  " above 1");
  }
}

void nbuffer33(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t m_blocks = ceil_div(t.singleCoreM, t.baseM);
  if (m_blocks > kNBufferBlocks || k_blocks(t) > kNBufferBlocks) {
    verdict.error("NBuffer33 keeps at most 3 x 3 base blocks of A, but singleCoreM ", t.singleCoreM, " x singleCoreK ",
                  t.singleCoreK, " is ", m_blocks, " x ", k_blocks(t), " blocks of ", t.baseM, " x ", t.baseK);
  } else if (t.stepM < m_blocks || t.stepKa != k_blocks(t) || t.stepKb != k_blocks(t)) {
    verdict.error("NBuffer33 keeps all of A's block in L1, which needs stepM ", m_blocks,
                  " and stepKa = stepKb = ", k_blocks(t));
  }
}

}  // namespace tilingcalc::rule_tests
