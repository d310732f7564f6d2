// One input's way from global memory through L1 to L0A or L0B. MDL copies a window at a time; Norm copies a base
// block at a time and keeps the first few; IterateBatch copies whole matrices. Blocks are numbered within the core's
// own block.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilingcalc/matmul/replay/l1_buffer.hpp"
#include "tilingcalc/matmul/replay/scales.hpp"

namespace tilingcalc::replaying {

// How an input comes into L1.
enum class Supply : uint8_t {
  in_place,  // its owner has put the core's whole block there
  batch,     // the core's whole block, of all the matrices of a call
  windows,
  blocks,
};

class Feed : Part {
 public:
  // Reserves the input's buffers.
  Feed(const Part& part, Side side);

  // Turns to a new work item, of which L1 holds nothing yet, unless an IterateBatch call has brought it along.
  void start(int64_t matrix, const Patch& core);
  // A core that has done nothing yet begins with the first half of L0A or L0B.
  void rewind_l0() { ring_.clear(); }
  // Norm forgets what it kept. `spans_window` says whether the next cache serves a window, or one row of blocks.
  void open_cache(bool spans_window);
  // MDL's outer K loop: copies the window that starts or goes on here, unless L1 has it.
  void fetch_window(const Blocks& at);
  // Brings a base block into L0, and returns it row by row along M or N.
  std::vector<int8_t> load(const Blocks& at);

  // These tell Machine::loop after how many windows along M or N, and blocks along K, the copies repeat.
  int64_t own_period() const { return scales_ ? ceil_div(scales_->window().own, tiling_.step(side_)) : 1; }
  int64_t k_period() const;
  int64_t k_lead() const { return std::max(cache_.kept(), scales_ ? scales_->kept() : 0); }

 private:
  void expect_aligned(const Patch& part, const Patch& whole) const;

  const Side side_;
  const Supply supply_;
  L1Buffer l1_;
  WindowQueue windows_;
  BlockCache cache_;
  L0Ring ring_;
  std::optional<ScaleFeed> scales_;
  int64_t matrix_ = 0;
  BlockGrid grid_;
  Held current_;
};

}  // namespace tilingcalc::replaying
