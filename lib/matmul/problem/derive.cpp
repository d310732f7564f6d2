#include "tilingcalc/matmul/problem/derive.hpp"

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"

namespace tilingcalc {
namespace {

int64_t c_block_bytes(const Problem& problem, const Tiling& tiling) {
  return bytes_of(product(tiling.baseM, tiling.baseN), problem.c.bits);
}

// It leaves out padding and scales, as the vendor's does, so it is not the L1 footprint.
int64_t share_l1_size(const Problem& problem, const Tiling& tiling) {
  int64_t bytes =
      problem.bias.on && problem.chip->matmul.bias_in_share_l1 ? bytes_of(tiling.baseN, problem.bias.bits) : 0;
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    if (operand.position == Position::tscm) continue;
    bytes = sum(bytes, bytes_of(product(tiling.depth(side), tiling.base(side), tiling.baseK), operand.bits));
  }
  return bytes;
}

bool fills_blocks(int64_t elements, int64_t bits) { return elements * bits % (8 * kBlockBytes) == 0; }

// The bytes that converting one input in UB takes.
int64_t conversion_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  const Operand& operand = problem.input[side];
  const bool transposed_in_ub =
      side == Side::b && operand.format == Format::nz && operand.bits == 8 && !operand.k_inner;
  if (operand.format != Format::nd && !transposed_in_ub) return 0;
  const bool by_window = problem.kernel_template == Template::mdl;
  const int64_t extent = tiling.base(side) * (by_window ? tiling.step(side) : 1);
  const int64_t k = tiling.baseK * (by_window ? tiling.step_k(side) : 1);
  const int64_t columns = operand.k_inner ? k : extent;
  // Keeps successive rows out of one UB bank.
  const int64_t pad = ceil_div(columns, kFractal) % kFractal == 0 ? kFractal : 0;
  return bytes_of(product(operand.k_inner ? extent : k, columns + pad), operand.bits);
}

}  // namespace

int64_t trans_length(const Problem& problem, const Tiling& tiling) {
  if (!problem.chip->matmul.converts_nd_in_ub) return 0;
  return std::max({conversion_bytes(problem, tiling, Side::a), conversion_bytes(problem, tiling, Side::b),
                   c_block_bytes(problem, tiling)});
}

int64_t share_ub_size(const Problem& problem, const Tiling& tiling) {
  if (!problem.chip->matmul.converts_nd_in_ub) return 0;
  int64_t bytes = 0;
  const bool both_nz = problem.input[Side::a].format == Format::nz && problem.input[Side::b].format == Format::nz;
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    if (both_nz || fills_blocks(operand.k_inner ? tiling.singleCoreK : tiling.single(side), operand.bits)) continue;
    bytes = std::max(bytes, kBlockBytes * (operand.k_inner ? tiling.base(side) : tiling.baseK));
  }
  if (problem.chip->has_fixpipe) return bytes;
  return sum(bytes, c_block_bytes(problem, tiling), fills_blocks(tiling.singleCoreN, problem.c.bits) ? 0 : kBlockBytes);
}

void derive_fields(const Problem& problem, Tiling& tiling) {
  tiling.M = narrow(problem.input[Side::a].org);
  tiling.N = narrow(problem.input[Side::b].org);
  tiling.Ka = narrow(problem.input[Side::a].org_k);
  tiling.Kb = narrow(problem.input[Side::b].org_k);
  tiling.isBias = problem.bias.on ? 1 : 0;
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  tiling.shareMode = tiling.depthAL1CacheUB = tiling.depthBL1CacheUB = 0;

  auto next = static_cast<size_t>(Field::ALayoutInfoB);
  for (const Layout& layout : problem.layouts) {
    for (const int32_t size : layout) tiling[kFields[next++]] = size;
  }
  tiling.BatchNum = narrow(problem.batch_num);
  if (!problem.mx || tiling.mxTypePara == 0) tiling.mxTypePara = problem.mx ? mx_type_para({}) : 0;

  tiling.shareL1Size = narrow(share_l1_size(problem, tiling));
  tiling.shareL0CSize = narrow(product(tiling.baseM, tiling.baseN, kAccumulatorBytes));
  tiling.transLength = narrow(trans_length(problem, tiling));
  tiling.shareUbSize = narrow(share_ub_size(problem, tiling));
}

}  // namespace tilingcalc
