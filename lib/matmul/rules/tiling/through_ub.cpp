// What a chip demands whose C, and whose plain int8 B, pass through UB: the 310P.
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc::rule_tests {
namespace {

int64_t c_width_off(int64_t unit, const Problem& p, const Tiling& t) {
  return first_width(widths_along(p, t, Axis::n), [&](int64_t width) { return width % unit != 0; });
}

}  // namespace

void c32_rows(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t width = c_width_off(kFractal, p, t), n = p.size[Axis::n];
  if (width == 0) return;
  verdict.report("a block of the 32-bit ND C is ", width, " wide, and the kernel gathers a tail that ", kFractal,
                 " does not divide from the wrong row", [&]() -> std::string {
                   if (n % kFractal == 0) return "";
                   return "; no tiling avoids that for N = " + std::to_string(n) + ", so pad N to " +
                          std::to_string(round_up(n, kFractal));
                 });
}

void c16_rows(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t width = first_width(widths_along(p, t, Axis::n), [](int64_t used) { return used < kFractal; });
  if (width == 0) return;
  verdict.report("a block of the 16-bit ND C is ", width, " wide, under ", kBlockBytes,
                 " bytes, so the kernel overwrites and restores what follows it: another core's columns, or past C");
}

void c8_rows(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t width = c_width_off(kBlockBytes, p, t);
  if (width == 0) return;
  verdict.report("a block of the 8-bit ND C is ", width, " wide, but the kernel stores ", kBlockBytes,
                 " columns at a time, over those that follow");
}

void int8_b_squares(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const Operand& b = p.input[Side::b];
  // The pitch runs along N for ND and along K for NZ. It matters from the second square along the other axis on.
  const bool pitch_is_k = b.format == Format::nz;
  const int64_t across = copied_widths(p, t, Side::b, !pitch_is_k)[0];
  const int64_t pitch = first_width(copied_widths(p, t, Side::b, pitch_is_k), [&](int64_t width) {
    return round_up(width, kFractal) != round_up(width, b.c0) && (!pitch_is_k || width > b.c0);
  });
  if (pitch == 0 || across <= b.c0) return;
  verdict.report("a window of the plain int8 B has ", pitch_is_k ? Axis::k : Axis::n, " = ", pitch, " by ", across,
                 "; the kernel transposes it in squares of ", b.c0, " but addresses them with a pitch of ",
                 round_up(pitch, kFractal));
}

void local_workspace(const Problem& p, const Tiling& t, FieldSet /*known*/, Verdict& verdict) {
  const int64_t bytes = local_workspace_bytes(p, t);
  // If shareUbSize itself is too large, the rule `ub` has already said so.
  if (bytes <= p.capacity[Buffer::ub] || t.shareUbSize > p.capacity[Buffer::ub]) return;
  verdict.report("the bias, a block of C and the conversions of the inputs pass through UB, and take ", bytes,
                 " bytes of local workspace, but UB has ", p.capacity[Buffer::ub]);
}

}  // namespace tilingcalc::rule_tests
