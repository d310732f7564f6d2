// What microscaled inputs demand.
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

// Where the first part of K starts that begins inside a group of `unit` and ends in another; 0 if none does.
int64_t first_straddling_part(const Problem& p, const Tiling& t, int64_t unit) {
  const int64_t k = p.size[Axis::k];
  // The starts repeat within their groups after `unit` parts.
  for (int64_t start = t.singleCoreK; start < std::min(k, unit * t.singleCoreK); start += t.singleCoreK) {
    if (start % unit != 0 && start / unit != (std::min(k, start + t.singleCoreK) - 1) / unit) return start;
  }
  return 0;
}

}  // namespace

void mx(const Problem& p, const Tiling& t, FieldSet known, Verdict& verdict) {
  packed_k(p, t, known, verdict);
  if (!known.contains(Field::mxTypePara)) return;
  // The documents ask this of Norm too, though it ignores the factors.
  const Fault fault = p.kernel_template == Template::mdl ? Fault::request : Fault::request_by_documents;
  for (const Side side : kSides) {
    const MxFactors factors = mx_factors(t, side);
    const int64_t k_held = product(t.baseK, t.step_k(side), factors.k);
    if (factors.k == 0 || factors.own == 0) {
      verdict.report_as(fault, "mxTypePara ", t.mxTypePara, " gives ", side, " a factor of 0; each is from 1 to ",
                        kMaxMxFactor);
    } else if (factors.own > 1 && k_held < t.singleCoreK) {
      verdict.report_as(fault, "an ", axis_of(side), " factor of ", factors.own, " needs ", side,
                        "'s scales to hold all of singleCoreK ", t.singleCoreK, ", not ", k_held);
    }
  }
}

void mx_scale_room(const Problem& /*p*/, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const int64_t bytes = product(scale_block_bytes(t.base(side), t.baseK), t.db_l0(side));
    if (bytes > kMxScaleL0Bytes) {
      verdict.report(side, "'s scales take ", bytes, " bytes in L0, which has ", kMxScaleL0Bytes, " for them");
    }
  }
}

void mx_l0c(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const auto written = [&](Side side) {
    const Operand& operand = p.input[side];
    return round_up(widths_along(p, t, axis_of(side))[0], operand.k_inner ? kFractal : operand.square);
  };
  const int64_t rows = written(Side::a), columns = written(Side::b);
  const int64_t bytes = product(rows, columns, kAccumulatorBytes), slot = product(t.baseM, t.baseN, kAccumulatorBytes);
  if (bytes <= slot) return;
  // The outer product holds two blocks of C, whatever dbL0C is.
  const bool alternates = (t.dbL0C == 2 || p.schedule == Schedule::outer) && has_several_c_blocks(p, t);
  if (!alternates && bytes <= p.capacity[Buffer::l0c]) return;
  verdict.report("the MX mmad rounds an input's inner axis up to C0 and writes ", rows, " x ", columns, ", ", bytes,
                 " bytes, but ", alternates ? "the two L0C buffers lie apart by " : "L0C has ",
                 alternates ? slot : p.capacity[Buffer::l0c]);
}

void mx_split_k(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  if (const int64_t start = first_straddling_part(p, t, kMxGroup); start != 0) {
    verdict.report("singleCoreK ", t.singleCoreK, " starts a part at K = ", start, ", inside a group of ", kMxGroup,
                   " that shares a scale, so the part takes its scales from the wrong groups");
  } else if (p.input[Side::a].scale_transposed && first_straddling_part(p, t, kPackedKUnit) != 0) {
    verdict.report("A's transposed scales are stored in pairs, which singleCoreK ", t.singleCoreK,
                   " parts: it is not a multiple of ", kPackedKUnit);
  }
}

void mx_factor(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  for (const Side side : kSides) {
    const int64_t factor = mx_factors(t, side).own;
    if (factor <= 1) continue;
    const bool is_swept_again = t.iterateOrder == (side == Side::a ? 0 : 1);
    const auto [first, last] = parts_along(p, t, axis_of(side));
    const auto windows = [&](int64_t part) { return ceil_div(part, t.step(side) * t.base(side)); };
    const auto ends_short = [&](int64_t part) { return windows(part) > factor && windows(part) % factor != 0; };
    if (windows(first) <= factor) continue;
    const bool is_misindexed = side == Side::a && t.stepM > 1;
    const bool is_never_released = is_swept_again && (ends_short(first) || ends_short(last));
    verdict.report_as(is_misindexed || is_never_released ? Fault::mx_factor : Fault::mx_factor_by_luck, "the ",
                      axis_of(side), " factor ", factor, " covers fewer than the core's ", windows(first),
                      " windows of ", side,
                      is_misindexed       ? ", and with stepM above 1 the kernel then misindexes A's scales"
                      : is_never_released ? ", and the kernel never releases the last, short window of scales"
                                          : ", which goes wrong with other steps or the other iterateOrder");
  }
}

void mx_norm_scale(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t m_blocks = std::min<int64_t>(t.stepM, ceil_div(parts_along(p, t, Axis::m)[0], t.baseM));
  const int64_t sized = k_blocks(t) * t.stepN, needed = k_blocks(t) * m_blocks;
  if (t.iterateOrder != 1 || t.depthA1 < sized || t.depthA1 >= needed) return;
  verdict.report("in iterateOrder 1 Norm sizes the cache of A's scales by stepN ", t.stepN, ", so depthA1 ", t.depthA1,
                 " seems to hold all ", sized, " blocks and leaves no buffer for the rest of ", needed);
}

}  // namespace tilingcalc::rule_tests
