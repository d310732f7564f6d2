// What a tiling moves and issues, in closed form, summed over every work item (batch x blocks) on every core.
//
// - Each work item starts with an empty L1 and runs the kernel's loops over its real size, so the last block of an
//   axis may be resident, or fit one window, when the others are not.
// - Bytes are matrix elements at their real size, with no padding: the total's bits over 8, rounded up. A sparse B
//   counts 5 bits an element into L1, with its indices, and 4 into L0. MX scales, the bias and dequantisation scales
//   are not counted, nor are their copies.
// - Into L1, MDL makes one copy per window and Norm one per base block, as often as reuse.hpp says. An input in
//   TSCM makes none; one in VECOUT is copied as from global memory.
// - Each mmad loads one base block into L0A and one into L0B, under every schedule.
// - Each base block of C is written once for each part of K: in C's type, or as 4-byte partial results when a split
//   is deterministic. A C in CO1 is not written. Split-K's zeroing and reduction are not counted.
#pragma once

#include <cstdint>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Counts saturate.
struct Flow {
  int64_t bytes = 0, instructions = 0;

  bool operator==(const Flow&) const = default;
};

struct Traffic {
  SidePair<Flow> to_l1{}, to_l0{};
  int64_t mmads = 0;
  Flow c;
  // The bytes of to_l1 and c whose other end is global memory, and those that the vector cores move. It does not
  // saturate.
  double gm_bytes = 0;
};

// The chosen fields must be positive; the tiling need not be legal.
Traffic traffic_of(const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
