// How often a core loads an operand's block into L1, given the kernel's loop order and the operand's window.
// The traffic counts and the cost model both rest on this.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tilingcalc/core/tiling.hpp"

namespace tilingcalc {

// An operand's place in L1, in base blocks: stepM or stepN, stepKa or stepKb, depthA1 or depthB1.
struct Window {
  int64_t step = 1, step_k = 1, depth = 1;
  // MX: the windows that one copy of scales serves, which is the product of the operand's two factors.
  int64_t per_scale_copy = 1;
};

// The operand whose windows are the outermost loop: each is finished before the next is begun.
constexpr Side outer_side(int64_t iterate_order) { return iterate_order == 0 ? Side::b : Side::a; }

// The loops as one operand sees them, within one core's block.
struct Loops {
  bool outer = false;
  int64_t windows = 1;  // along its own axis
  int64_t k_blocks = 1;
  int64_t other_blocks = 1, other_windows = 1;  // along the other operand's axis
};

// MDL: the times that the whole block is loaded.
constexpr int64_t mdl_passes(const Loops& loops, const Window& window) {
  if (window.step_k < loops.k_blocks) return loops.other_blocks;
  return loops.outer || loops.windows == 1 ? 1 : loops.other_windows;
}

// Norm: L1 is a cache over a span of base blocks, `span` along the operand's own axis by all of K. The first
// `cached` of them are loaded `cached_passes` times, and the rest once for each base block of the other operand.
struct NormCache {
  int64_t span = 1, cached = 0, cached_passes = 1;
};

constexpr NormCache norm_cache(const Loops& loops, const Window& window) {
  constexpr int64_t kStreamBuffers = 2;
  const int64_t span = loops.outer ? window.step : 1;
  const int64_t room = window.depth >= window.step * loops.k_blocks ? window.depth : window.depth - kStreamBuffers;
  return {span, std::clamp<int64_t>(room, 0, span * loops.k_blocks), loops.outer ? 1 : loops.other_windows};
}

}  // namespace tilingcalc
