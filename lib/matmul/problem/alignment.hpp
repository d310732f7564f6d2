// The multiples that a problem's sizes must keep. The rules test them, and the search steps by them.
#pragma once

#include <cstdint>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// A cube instruction's longest operand side, and the most stored rows and columns of one copy into L1.
inline constexpr int64_t kMaxMmadSize = 4095;
inline constexpr int64_t kMaxWindowRows = 16384;
inline constexpr int64_t kMaxWindowColumns = 65535;
// baseK of a sparse or MX matmul.
inline constexpr int64_t kPackedKUnit = 64;
// Where a profile has `pads_half_bias`, a 16-bit bias is copied in units of this many columns.
inline constexpr int64_t kHalfBiasUnit = 32;
// NBuffer33 keeps at most this many base blocks of A along M, and along K.
inline constexpr int64_t kNBufferBlocks = 3;

// For `base-align`.
int64_t base_unit(const Problem& problem, Axis axis);
// For `inner-align`: what baseM or baseN is a multiple of, unless one block covers the core's axis. 1 if nothing.
int64_t inner_unit(const Problem& problem, Side side);
// For `nz-align`: what a per-core size is a multiple of. 1 if nothing.
int64_t nz_unit(const Problem& problem, Axis axis);
int64_t nz_unit(const Operand& operand, bool along_k);
int64_t nz_unit(const Output& c, Axis axis);
// The part of that which comes from an input's inner axis or from N of C, and which a cut must keep.
int64_t nz_inner_unit(const Problem& problem, Axis axis);
// Without a fixpipe, only the vector unit turns an 8-bit C into ND, so the kernel must set enVecND2NZ.
inline bool needs_vector_nd2nz(const Problem& problem) {
  return !problem.chip->has_fixpipe && problem.c.bits == 8 && problem.c.format == Format::nd;
}
// For `bias16`.
bool pads_bias(const Problem& problem);
// Whether C reaches GM as ND through UB, and so in whole fractals and 32-byte blocks.
bool stores_nd_through_ub(const Problem& problem);
// For `int4-even`: whether a 4-bit input is stored along this axis.
bool must_be_even(const Problem& problem, Axis axis);

// All of the above and the modes' demands together: what a chosen base size is a multiple of (inner_unit aside),
// and what a per-core size is a multiple of unless it is the whole axis.
int64_t base_step(const Problem& problem, Axis axis);
int64_t cut_step(const Problem& problem, Axis axis);
// The largest baseM or baseN that a request may pin: its axis, rounded up to the unit of that base size.
int64_t largest_pin(const Problem& problem, Side side);
// A last resort, when nothing else fits: a cut of K may fall inside a base block's unit, at the price of padding.
int64_t finest_cut_step(const Problem& problem, Axis axis);

}  // namespace tilingcalc
