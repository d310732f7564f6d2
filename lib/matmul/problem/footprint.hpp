// The bytes that a tiling takes in each buffer. Every buffer size is worked out here and nowhere else.
// Fields must be positive; results saturate.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// MX has one scale byte for this many elements of K, and this much room for an operand's scales beside L0A or L0B.
inline constexpr int64_t kMxGroup = 32;
inline constexpr int64_t kMxScaleL0Bytes = 4096;
inline constexpr int64_t kMaxMxFactor = 127;

// How many L1 windows of an operand one load of its scales covers, along K and along M or N.
struct MxFactors {
  int64_t k = 1, own = 1;
};
MxFactors mx_factors(const Tiling& tiling, Side side);
int32_t mx_type_para(const SidePair<MxFactors>& factors);

// The bytes of a padded block whose sides are `extent` (its M or N) and `k`. In L1 a sparse B has its indices too.
int64_t l0_block_bytes(const Problem& problem, Side side, int64_t extent, int64_t k);
// The room that is left for such a block. A VECTOR A uses one row, but its slot has all the rows of a base block.
int64_t l0_slot_bytes(const Problem& problem, Side side, int64_t extent, int64_t k);
int64_t l1_block_bytes(const Problem& problem, Side side, int64_t extent, int64_t k);
int64_t scale_block_bytes(int64_t extent, int64_t k);
// An MX mmad writes whole squares along an input's inner M or N, so such a block of C would overrun a second L0C
// buffer.
inline bool mx_spills_in_l0c(const Problem& problem, int64_t base_m, int64_t base_n) {
  const auto spills = [](const Operand& input, int64_t base) { return !input.k_inner && base % input.square != 0; };
  return problem.mx && (spills(problem.input[Side::a], base_m) || spills(problem.input[Side::b], base_n));
}

// The matrices that one IterateBatch call computes; 0 for a kernel that loops a plain Matmul, or has no batch.
int64_t batch_num_of(const Problem& problem, const Tiling& tiling);
// Whether the kernel computes two blocks along N at once, each with its bias.
bool runs_two_n_blocks(const Problem& problem, const Tiling& tiling);
// The kernel keeps room in L1 for column scales whenever the types could use them.
bool allocates_column_scales(const Problem& problem);

// The parts of L1: an operand's windows (its whole block in TSCM), its MX scales, the bias, and column scales.
// Where a device, a debug build and the documents count differently, each is the largest count, so that parts which
// fit l1_room() together draw no finding.
int64_t l1_operand_bytes(const Problem& problem, const Tiling& tiling, Side side);
int64_t l1_scale_bytes(const Problem& problem, const Tiling& tiling, Side side);
int64_t l1_bias_bytes(const Problem& problem, const Tiling& tiling);
int64_t l1_dequant_bytes(const Problem& problem, const Tiling& tiling);

// IterateBatch, and any layout other than NORMAL, holds several whole matrices in L1. These give the bytes of one
// input and the total, or 0 for any other kernel.
int64_t l1_batch_bytes(const Problem& problem, const Tiling& tiling, Side side);
int64_t l1_batch_bytes(const Problem& problem, const Tiling& tiling);
// The request's L1, less what the kernel does not hand out.
int64_t l1_room(const Problem& problem);

// What SetLocalWorkspace must give a kernel whose C passes through UB; 0 on a chip with a fixpipe.
int64_t local_workspace_bytes(const Problem& problem, const Tiling& tiling);
// The bytes in a buffer, as the rules `l1`, `l0a`, `l0b`, `l0c`, `ub` and `bias-table` count them.
int64_t bytes_in(Buffer buffer, const Problem& problem, const Tiling& tiling);

struct BufferItem {
  std::string name;
  int64_t bytes = 0;
};

// What a kernel on a device puts in a buffer, which for some modes differs from bytes_in. Empty items are left out.
std::vector<BufferItem> items_in(Buffer buffer, const Problem& problem, const Tiling& tiling);
// The sum of items_in(), for one buffer and for each.
int64_t allocated_in(Buffer buffer, const Problem& problem, const Tiling& tiling);
BufferBytes buffer_use(const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
