#include "tilingcalc/matmul/replay/scales.hpp"

#include <fmt/core.h>

namespace tilingcalc::replaying {
namespace {

constexpr int64_t kScaleRoomInL0 = 4096;

int64_t padded_scale_bytes(int64_t own, int64_t k) {
  return product(round_up(own, kFractal), ceil_div(k, kElementsPerScale));
}

// MDL's window of scales is the input's, times two of the factors in mxTypePara. Norm ignores them.
Blocks scale_window(const Problem& problem, const Tiling& tiling, Side side) {
  if (problem.kernel_template == Template::norm) return {1, 1};
  const auto factor = [&](int byte) { return tiling.mxTypePara >> 8 * (byte + (side == Side::a ? 0 : 1)) & 0x7f; };
  if (factor(0) == 0 || factor(2) == 0) {
    throw Stop(fmt::format("mxTypePara leaves no room for {}'s scales", name_of(side)));
  }
  return {tiling.step(side) * factor(2), tiling.step_k(side) * factor(0)};
}

// A core is handed the address of a whole group, and counts its own groups from its first element.
int64_t group_taken_for(const Span& core_k, int64_t k) {
  return core_k.start / kElementsPerScale + (k - core_k.start) / kElementsPerScale;
}

}  // namespace

ScaleFeed::ScaleFeed(const Part& part, Side side, int64_t l0_slots)
    : Part(part),
      side_(side),
      name_(fmt::format("{}'s scales", name_of(side))),
      is_copied_(problem_.input[side].scale_position != Position::tscm),
      is_mdl_(problem_.kernel_template == Template::mdl),
      windows_(name_ + " for", side, scale_window(problem_, tiling_, side)),
      cache_(fmt::format("{}'s scale", name_of(side)), side, tiling_) {
  const int64_t block = padded_scale_bytes(tiling_.base(side), tiling_.baseK);
  const int64_t whole = padded_scale_bytes(tiling_.single(side), tiling_.singleCoreK);
  if (block * l0_slots > kScaleRoomInL0) {
    throw Stop(fmt::format("L0 has {} bytes for {}, not {}", kScaleRoomInL0, name_, block * l0_slots));
  }
  slot_bytes_ = product(block, window().own, window().k);
  const int64_t slots = is_mdl_ ? mdl_windows(tiling_, side) : tiling_.depth(side);
  machine_.reserve(Buffer::l1, is_copied_ ? product(slot_bytes_, slots) : whole, name_);
  if (problem_.input[side].scale_position == Position::vecout) machine_.reserve(Buffer::ub, whole, name_);
  // The kernel sizes the scale caches of both inputs by stepN.
  if (!is_mdl_) cache_.size_for(tiling_.stepN * ceil_div(tiling_.singleCoreK, tiling_.baseK));
}

void ScaleFeed::start() {
  windows_.clear();
  unreleased_.reset();
}

void ScaleFeed::copy_in(const Patch& patch) {
  const int64_t bytes = padded_scale_bytes(patch.own.size, round_up(patch.k.size, kElementsPerScalePair));
  if (bytes > slot_bytes_) {
    throw Stop(fmt::format("a copy of {} bytes of {} overruns its slot of {} in L1", bytes, name_, slot_bytes_));
  }
  machine_.count(machine_.counts.scales_to_l1[side_], patch.own.size * ceil_div(patch.k.size, kElementsPerScale), 8);
}

// A window is released after as many of the input's windows as its factor says, so a shorter last one never is.
bool ScaleFeed::claim_slot(const Patch& before, const Blocks& at) {
  const int64_t step = tiling_.step(side_), length = product(window().own, tiling_.base(side_));
  const int64_t index = at.own / window().own, slots = mdl_windows(tiling_, side_);
  if (side_ == Side::a && index > 0 && step > 1 && window().own > step) {
    machine_.leave_unchecked("the address of A's second window of scales, which the kernel miscounts with stepM > 1");
  }
  const Span& now = windows_.held().own;
  if (now.start < before.own.start && ceil_div(before.own.size, step * tiling_.base(side_)) < window().own / step) {
    unreleased_ = (before.own.start - now.start) / length + index;
    machine_.leave_unchecked("going on after a window of scales that was never released");
  }
  if (!unreleased_ || *unreleased_ % slots != index % slots) return true;
  if (*unreleased_ == index) return false;
  throw Stop(fmt::format("no slot is free for window {} of {}: the short window {} was never released", index, name_,
                         *unreleased_));
}

void ScaleFeed::fetch_window(const BlockGrid& grid, const Blocks& at) {
  if (!is_copied_ || !is_mdl_) return;
  const Patch before = windows_.held();
  if (windows_.advance(grid, at) && claim_slot(before, at)) copy_in(windows_.held());
}

void ScaleFeed::load(const BlockGrid& grid, const Blocks& at) {
  const Patch block = grid.block(at);
  if (is_copied_ && is_mdl_) windows_.expect_held(grid, at);
  if (is_copied_ && !is_mdl_ && cache_.slot_for(grid, at).needs_copy) copy_in(block);
  if (const int64_t along = block.k.start - grid.core.k.start; along % kElementsPerScalePair != 0) {
    throw Stop(fmt::format("a block of {} starts {} elements along K, inside a pair of scales", name_of(side_), along));
  }
  const int64_t next_group = block.k.start / kElementsPerScale + 1, next = next_group * kElementsPerScale;
  if (next < block.k.end() && group_taken_for(grid.core.k, next) != next_group) {
    machine_.misplace(fmt::format("element {} along K takes {} from the group before its own", next, name_));
  }
}

void ScaleFeed::apply(const BlockGrid& grid, const Blocks& at, int8_t* block) const {
  const Patch patch = grid.block(at);
  for (int64_t own = patch.own.start; own < patch.own.end(); ++own) {
    for (int64_t k = patch.k.start; k < patch.k.end(); k += kElementsPerScale) {
      const int8_t scale = matrices_->scale(side_, own, group_taken_for(grid.core.k, k));
      const int8_t* const end = block + std::min(kElementsPerScale, patch.k.end() - k);
      for (; block < end; ++block) *block = static_cast<int8_t>(*block * scale);
    }
  }
}

}  // namespace tilingcalc::replaying
