// The multiples that a problem's sizes must keep. The rules test them, and the search steps by them.
#pragma once

#include <cstdint>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// A cube instruction's longest operand side, and the most stored rows and columns of one copy into L1.
inline constexpr int64_t kMaxMmadSize = 4095;
inline constexpr int64_t kMaxWindowRows = 16384;
inline constexpr int64_t kMaxWindowColumns = 65535;
// The baseK of a sparse or MX matmul is a multiple of this.
inline constexpr int64_t kPackedKUnit = 64;
// Where a profile has `pads_half_bias`, a 16-bit bias is copied in units of this many columns.
inline constexpr int64_t kHalfBiasUnit = 32;
// NBuffer33 keeps at most this many base blocks of A along M, and along K.
inline constexpr int64_t kNBufferBlocks = 3;

// What the rule `base-align` wants a base size to be a multiple of.
int64_t base_unit(const Problem& problem, Axis axis);
// What `inner-align` wants baseM or baseN to be a multiple of, unless one block covers the core's axis. It may be 1.
int64_t inner_unit(const Problem& problem, Side side);
// What `nz-align` wants a per-core size to be a multiple of. It is 1 unless the matrix is NZ.
int64_t nz_unit(const Operand& operand, bool along_k);
int64_t nz_unit(const Output& c, Axis axis);
// Without a fixpipe, only the vector unit turns an 8-bit C into ND, so the kernel must set enVecND2NZ.
inline bool needs_vector_nd2nz(const Problem& problem) {
  return !problem.chip->has_fixpipe && problem.c.bits == 8 && problem.c.format == Format::nd;
}
// Whether the kernel copies the bias in units of kHalfBiasUnit columns.
bool pads_bias(const Problem& problem);
// Whether C reaches GM as ND through UB, and so in whole fractals and 32-byte blocks.
bool stores_nd_through_ub(const Problem& problem);
// Whether a 4-bit input is stored along this axis, so that an odd cut would divide a byte.
bool must_be_even(const Problem& problem, Axis axis);

// These combine the units above, except inner_unit(), with those of the modes. A chosen base size is a multiple of
// base_step(). A per-core size is a multiple of cut_step(), unless it is the whole axis.
int64_t base_step(const Problem& problem, Axis axis);
int64_t cut_step(const Problem& problem, Axis axis);
// The largest baseM or baseN that a request may pin: its axis, rounded up to the unit of that base size.
int64_t largest_pin(const Problem& problem, Side side);
// A last resort, when nothing else fits: a cut of K may fall inside a base block's unit, at the price of padding.
int64_t finest_cut_step(const Problem& problem, Axis axis);

}  // namespace tilingcalc
