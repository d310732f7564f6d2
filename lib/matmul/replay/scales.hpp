// An MX input's scales on their way through L1 to L0. They have buffers of their own, which MDL sizes by mxTypePara.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tilingcalc/matmul/replay/queues.hpp"

namespace tilingcalc::replaying {

// Scales are moved in pairs, so MX takes K in units of two groups.
inline constexpr int64_t kElementsPerScalePair = 2 * kElementsPerScale;

// The methods go with those of Feed.
class ScaleFeed : Part {
 public:
  ScaleFeed(const Part& part, Side side, int64_t l0_slots);

  void start();
  void open_cache(bool spans_window) { cache_.open(spans_window); }
  void fetch_window(const BlockGrid& grid, const Blocks& at);
  void load(const BlockGrid& grid, const Blocks& at);
  // Multiplies a block in L0, row by row along M or N, by the scales that the kernel takes for it.
  void apply(const BlockGrid& grid, const Blocks& at, int8_t* block) const;

  // A window of scales is measured in base blocks, and is 1 x 1 under Norm.
  const Blocks& window() const { return windows_.size(); }
  int64_t kept() const { return cache_.kept(); }

 private:
  void copy_in(const Patch& patch);
  // Returns whether the window's slot is free for a copy.
  bool claim_slot(const Patch& before, const Blocks& at);

  const Side side_;
  const std::string name_;
  const bool is_copied_, is_mdl_;
  WindowQueue windows_;
  BlockCache cache_;
  int64_t slot_bytes_ = 0;
  // The window along M or N that the kernel has left without giving its slot back.
  std::optional<int64_t> unreleased_;
};

}  // namespace tilingcalc::replaying
