// The bytes that a tiling moves, in closed form, summed over every work item (batch x blocks) on every core.
//
// - Each work item starts with an empty L1 and runs the kernel's loops over its real size, so the last block of an
//   axis may be resident, or fit one window, when the others are not.
// - Elements count at their real size, with no padding. A sparse B counts 5 bits an element, with its indices. MX
//   scales, the bias and dequantisation scales are not counted.
// - C is written once for each part of K: in C's type, or as 4-byte partial results when a split is deterministic.
//   Split-K's zeroing and reduction are not counted.
#pragma once

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The largest shapes exceed 64 bits, so these are real numbers.
struct Traffic {
  // An input in TSCM needs no copy. One in VECOUT is copied as from global memory.
  SidePair<double> to_l1{};
  // What the cubes and the vector cores read from and write to global memory.
  double gm_bytes = 0;
};

// The chosen fields must be positive; the tiling need not be legal.
Traffic traffic_of(const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
