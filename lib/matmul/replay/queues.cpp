#include "tilingcalc/matmul/replay/queues.hpp"

#include <fmt/core.h>

namespace tilingcalc::replaying {

bool WindowQueue::advance(const BlockGrid& grid, const Blocks& at) {
  // Only a window's first block fetches it; the others count on its still being there.
  if (at.own % size_.own != 0) return false;
  const Patch window = grid.window(at, size_);
  if (held_.contains(window)) return false;
  held_ = window;
  return true;
}

void WindowQueue::expect_held(const BlockGrid& grid, const Blocks& at) const {
  if (held_.contains(grid.block(at))) return;
  throw Stop(fmt::format("the cube needs {} base block {} along {} and {} along K while L1 holds another window",
                         owner_, at.own, name_of(axis_of(side_)), at.k));
}

BlockCache::BlockCache(std::string owner, Side side, const Tiling& tiling)
    : owner_(std::move(owner)), depth_(tiling.depth(side)), step_(tiling.step(side)) {}

void BlockCache::size_for(int64_t expected_blocks) {
  constexpr int64_t kStreamingSlots = 2;
  kept_ = depth_ >= expected_blocks ? depth_ : std::max<int64_t>(0, depth_ - kStreamingSlots);
}

void BlockCache::open(bool spans_window) {
  filled_ = 0;
  spans_window_ = spans_window;
}

BlockCache::Slot BlockCache::slot_for(const BlockGrid& grid, const Blocks& at) {
  const int64_t index = (spans_window_ ? at.own % step_ * grid.k_blocks() : 0) + at.k;
  if (index < filled_) return {index, false};
  if (index < kept_) return {filled_++, true};
  if (kept_ == depth_) {
    throw Stop(fmt::format("{} cache keeps {} base blocks, and has no buffer for one more", owner_, kept_));
  }
  return {kept_ + streamed_++ % (depth_ - kept_), true};
}

void L0Ring::place(int64_t bytes) {
  const int64_t start = turn_++ % slots_ * pitch_;
  if (bytes > size_ - start) {
    throw Stop(
        fmt::format("a block of {} bytes at byte {} overruns the {} of {}", bytes, start, size_, title_of(buffer_)));
  }
  if (start > 0 && last_bytes_ > pitch_) {
    throw Stop(fmt::format("a block of {} bytes overruns its buffer in {}: the next lies {} bytes further on",
                           last_bytes_, title_of(buffer_), pitch_));
  }
  last_bytes_ = bytes;
}

}  // namespace tilingcalc::replaying
