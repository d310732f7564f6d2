// One input's way from global memory through L1 to L0A or L0B. MDL copies a window at a time; Norm copies a base
// block at a time and keeps the first few. Blocks are numbered within the core's own block.
#pragma once

#include <cstdint>
#include <vector>

#include "tilingcalc/matmul/replay/machine.hpp"
#include "tilingcalc/matmul/replay/matrices.hpp"
#include "tilingcalc/matmul/storage.hpp"

namespace tilingcalc::replaying {

// A rectangle of an input: along its M or N, and along K.
struct Patch {
  Span own, k;

  bool contains(const Patch& part) const { return own.contains(part.own) && k.contains(part.k); }
};

class Feed {
 public:
  // Reserves the input's buffers. Without `matrices` it only counts.
  Feed(const Problem& problem, const Tiling& tiling, Side side, Machine& machine, const Matrices* matrices);

  // Turns to a new work item, of which L1 holds nothing yet.
  void start(int64_t matrix, const Patch& core);
  // Norm forgets what it kept. `spans_window` says whether the next cache serves a window, or one row of blocks.
  void open_cache(bool spans_window);
  // MDL's outer K loop: copies the window that starts or goes on here, unless L1 has it.
  void fetch_window(int64_t own_block, int64_t k_block);
  // Brings a base block into L0, and returns it row by row along M or N.
  const int8_t* load(int64_t own_block, int64_t k_block);

  // For Machine::loop: after how many windows along M or N, and blocks along K, the copies repeat.
  int64_t own_period() const { return scale_windows_.own; }
  int64_t k_period() const;
  int64_t k_lead() const { return cache_slots_; }

 private:
  // A patch as it lies in L1.
  struct Held {
    Patch patch;
    int64_t start = 0;
  };
  struct Windows {
    int64_t own = 1, k = 1;
  };

  void reserve_inputs();
  void reserve_scales();
  // Whole fractals, and whole squares of them where the load to L0 transposes.
  Storage in_fractals(int64_t own, int64_t k) const;
  Patch piece(int64_t own_block, int64_t k_block, int64_t own_blocks, int64_t k_blocks) const;
  Held copy_in(const Patch& patch, int64_t start);
  Held through_cache(int64_t own_block, int64_t k_block);
  void fetch_scales(int64_t own_block, int64_t k_block);
  void expect_aligned(const Patch& part, const Patch& whole) const;

  const Problem& problem_;
  const Tiling& tiling_;
  const Side side_;
  const Operand& operand_;
  Machine& machine_;
  const Matrices* matrices_;
  // As the kernel takes it to be, from the tiling's M, N, Ka and Kb.
  const Storage stored_;
  const bool copies_windows_, caches_blocks_;
  int64_t l1_bits_, l0_bits_;
  int64_t block_elements_ = 0, l1_elements_ = 0, l0_copies_ = 1;
  Windows scale_windows_;
  std::vector<int8_t> l1_, l0_;

  int64_t matrix_ = 0, k_blocks_ = 0;
  Patch core_, scales_;
  Held window_;
  int64_t cache_slots_ = 0, cached_ = 0;
  bool cache_spans_window_ = false;
  int64_t l1_turn_ = 0, l0_turn_ = 0;
};

}  // namespace tilingcalc::replaying
