// One input's way from global memory through L1 to L0A or L0B. MDL copies a window at a time; Norm copies a base
// block at a time and keeps the first few; IterateBatch copies whole matrices. Blocks are numbered within the core's
// own block.
#pragma once

#include <cstdint>
#include <memory>

#include "tilingcalc/matmul/problem/storage.hpp"
#include "tilingcalc/matmul/replay/machine.hpp"
#include "tilingcalc/matmul/replay/matrices.hpp"

namespace tilingcalc::replaying {

// A rectangle of an input: along its M or N, and along K.
struct Patch {
  Span own, k;

  bool contains(const Patch& part) const { return own.contains(part.own) && k.contains(part.k); }
};

class Feed {
 public:
  // A patch in L1, and the slot at which it starts.
  struct Held {
    Patch patch;
    int64_t start = 0;
  };
  // The size of the windows that MDL copies, in base blocks.
  struct Windows {
    int64_t own = 1, k = 1;
  };

  // How a patch lies in L1 or L0: in whole fractals, and whole squares of them where the load to L0 transposes.
  static Storage in_fractals(const Operand& operand, int64_t own, int64_t k);

  // Reserves the input's buffers. Without `matrices` it only counts.
  Feed(const Problem& problem, const Tiling& tiling, Side side, Machine& machine, const Matrices* matrices);

  // Turns to a new work item, of which L1 holds nothing yet, unless an IterateBatch call has brought it along.
  void start(int64_t matrix, const Patch& core);
  // A core that has done nothing yet begins with the first half of L0A or L0B.
  void rewind_l0();
  // Norm forgets what it kept. `spans_window` says whether the next cache serves a window, or one row of blocks.
  void open_cache(bool spans_window);
  // MDL's outer K loop: copies the window that starts or goes on here, unless L1 has it.
  void fetch_window(int64_t own_block, int64_t k_block);
  // Brings a base block into L0, and returns it row by row along M or N.
  const int8_t* load(int64_t own_block, int64_t k_block);

  // For Machine::loop: after how many windows along M or N, and blocks along K, the copies repeat.
  int64_t own_period() const;
  int64_t k_period() const;
  int64_t k_lead() const;

 private:
  struct Parts;

  void reserve_inputs();
  void reserve_scales();
  Patch piece(int64_t own_block, int64_t k_block) const;
  Held copy_in(const Patch& patch, int64_t slot);
  Held through_cache(int64_t own_block, int64_t k_block);
  void fetch_scales(int64_t own_block, int64_t k_block);
  void expect_aligned(const Patch& part, const Patch& whole) const;

  std::shared_ptr<Parts> parts_;
};

}  // namespace tilingcalc::replaying
