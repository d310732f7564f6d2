// Which piece of a core's block each slot of a buffer holds. An input and its MX scales use the same queues, in sizes
// of their own.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "tilingcalc/matmul/problem/storage.hpp"
#include "tilingcalc/matmul/replay/machine.hpp"
#include "tilingcalc/matmul/replay/matrices.hpp"

namespace tilingcalc::replaying {

// A rectangle of an input: along its M or N, and along K.
struct Patch {
  Span own, k;

  bool contains(const Patch& part) const { return own.contains(part.own) && k.contains(part.k); }
};

// A patch in L1, and the slot at which it starts.
struct Held {
  Patch patch;
  int64_t start = 0;
};

// Numbers of base blocks along an input's M or N and along K: the size of a window, or the index of one block.
struct Blocks {
  int64_t own = 0, k = 0;
};

// A core's block of one input, cut into base blocks.
struct BlockGrid {
  Patch core;
  int64_t base = 1, base_k = 1;

  int64_t k_blocks() const { return ceil_div(core.k.size, base_k); }
  // The window of `size` base blocks that holds the block `at`.
  Patch window(const Blocks& at, const Blocks& size) const {
    return {core.own.piece(at.own / size.own, product(size.own, base)),
            core.k.piece(at.k / size.k, product(size.k, base_k))};
  }
  Patch block(const Blocks& at) const { return {core.own.piece(at.own, base), core.k.piece(at.k, base_k)}; }
};

// MDL allocates one window when the depth holds an odd number of them, and otherwise two.
inline int64_t mdl_windows(const Tiling& tiling, Side side) {
  return tiling.depth(side) / (tiling.step(side) * tiling.step_k(side)) % 2 == 1 ? 1 : 2;
}

// MDL's queue in L1. The cube can only take blocks from the window that was copied last.
class WindowQueue {
 public:
  WindowQueue(std::string owner, Side side, const Blocks& size) : owner_(std::move(owner)), side_(side), size_(size) {}

  const Blocks& size() const { return size_; }
  const Patch& held() const { return held_; }
  void clear() { held_ = {}; }
  // Moves on to the window that starts or goes on at this block. Returns whether that takes a copy.
  bool advance(const BlockGrid& grid, const Blocks& at);
  // Throws Stop unless the block is in the window.
  void expect_held(const BlockGrid& grid, const Blocks& at) const;

 private:
  std::string owner_;
  Side side_;
  Blocks size_;
  Patch held_;
};

// Norm's cache in L1. It keeps all `depth` blocks when they hold what it expects to come; otherwise the last two slots
// stream the rest.
class BlockCache {
 public:
  struct Slot {
    int64_t index = 0;
    bool needs_copy = false;
  };

  BlockCache(std::string owner, Side side, const Tiling& tiling);

  int64_t kept() const { return kept_; }
  void size_for(int64_t expected_blocks);
  // Forgets what it kept. `spans_window` says whether it now serves a window, or one row of blocks.
  void open(bool spans_window);
  // Throws Stop when a block is neither kept nor has a slot to stream through.
  Slot slot_for(const BlockGrid& grid, const Blocks& at);

 private:
  std::string owner_;
  int64_t depth_, step_;
  int64_t kept_ = 0, filled_ = 0, streamed_ = 0;
  bool spans_window_ = false;
};

// L0A, L0B or L0C. Nothing is allocated there: blocks go in turn to `slots` addresses that lie `pitch` bytes apart,
// and one is written while the one before is still in use.
class L0Ring {
 public:
  L0Ring(const Problem& problem, Buffer buffer, int64_t slots, int64_t pitch)
      : buffer_(buffer), size_(problem.capacity[buffer]), slots_(slots), pitch_(pitch) {}

  int64_t slots() const { return slots_; }
  void clear() { turn_ = 0; }
  // Throws Stop when the block passes the buffer's end, or the block before it reaches into its slot.
  void place(int64_t bytes);

 private:
  Buffer buffer_;
  int64_t size_, slots_, pitch_;
  int64_t turn_ = 0, last_bytes_ = 0;
};

}  // namespace tilingcalc::replaying
