#include "tilingcalc/matmul/replay/feed.hpp"

#include <fmt/core.h>

namespace tilingcalc::replaying {
namespace {

Supply supply_of(const Problem& problem, const Tiling& tiling, Side side) {
  if (problem.input[side].position == Position::tscm) return Supply::in_place;
  if (calls_iterate_batch(problem, tiling)) return Supply::batch;
  return problem.kernel_template == Template::mdl ? Supply::windows : Supply::blocks;
}

// NBuffer33 has buffers for as much of A as a core has, up to 3 x 3 base blocks, whatever the steps say.
bool has_n_buffers(const Problem& problem, Side side) {
  return problem.schedule == Schedule::nbuffer33 && side == Side::a;
}

Blocks window_of(const Problem& problem, const Tiling& tiling, Side side) {
  constexpr int64_t kMostBuffers = 3;
  if (!has_n_buffers(problem, side)) return {tiling.step(side), tiling.step_k(side)};
  return {std::min(kMostBuffers, ceil_div(tiling.singleCoreM, tiling.baseM)),
          std::min(kMostBuffers, ceil_div(tiling.singleCoreK, tiling.baseK))};
}

// Norm's outer product alternates between the halves of L0A and L0B whatever the tiling says.
L0Ring input_ring(const Problem& problem, const Tiling& tiling, Side side) {
  const Buffer buffer = side == Side::a ? Buffer::l0a : Buffer::l0b;
  const bool alternates = (tiling.dbL0A == 2 && tiling.dbL0B == 2) ||
                          (problem.schedule == Schedule::outer && problem.kernel_template == Template::norm);
  return {problem, buffer, alternates ? 2 : 1, problem.capacity[buffer] / 2};
}

}  // namespace

Feed::Feed(const Part& part, Side side)
    : Part(part),
      side_(side),
      supply_(supply_of(problem_, tiling_, side)),
      l1_(part, side),
      windows_(fmt::format("{}'s", name_of(side)), side, window_of(problem_, tiling_, side)),
      cache_(fmt::format("{}'s", name_of(side)), side, tiling_),
      ring_(input_ring(problem_, tiling_, side)),
      grid_{{}, tiling_.base(side), tiling_.baseK} {
  const int64_t whole = l1_.padded_elements(tiling_.single(side), tiling_.singleCoreK);
  switch (supply_) {
    case Supply::in_place: l1_.allocate(1, whole); break;
    case Supply::batch: l1_.allocate(tiling_.BatchNum, whole); break;
    case Supply::windows:
      l1_.allocate(has_n_buffers(problem_, side) ? 1 : mdl_windows(tiling_, side),
                   product(l1_.block_elements(), windows_.size().own, windows_.size().k));
      break;
    case Supply::blocks: l1_.allocate(tiling_.depth(side), l1_.block_elements()); break;
  }
  machine_.reserved[side == Side::a ? Buffer::l0a : Buffer::l0b] =
      bytes_of(l1_.padded_elements(tiling_.base(side), tiling_.baseK) * ring_.slots(), l1_.l0_bits());
  if (problem_.mx) scales_.emplace(part, side, ring_.slots());
}

// A load to L0 takes whole fractals.
void Feed::expect_aligned(const Patch& part, const Patch& whole) const {
  const Operand& operand = problem_.input[side_];
  const auto expect = [&](Axis axis, int64_t offset, int64_t unit) {
    if (offset % unit == 0) return;
    throw Stop(fmt::format("a block of {} starts {} elements along {}, inside a fractal of {}", name_of(side_), offset,
                           name_of(axis), unit));
  };
  expect(axis_of(side_), part.own.start - whole.own.start, operand.k_inner ? kFractal : operand.square);
  expect(Axis::k, part.k.start - whole.k.start, operand.c0);
}

void Feed::start(int64_t matrix, const Patch& core) {
  if (problem_.input[side_].format == Format::vector && core.own.size > 1) {
    throw Stop(fmt::format("a VECTOR {} has one row, not {}", name_of(side_), core.own.size));
  }
  matrix_ = matrix;
  grid_.core = core;
  current_ = {core, 0};
  if (scales_) scales_->start();
  const Span call = call_of(problem_, tiling_, matrix);

  switch (supply_) {
    case Supply::in_place: return l1_.copy_in(matrix, core, current_);
    case Supply::windows: return windows_.clear();
    case Supply::blocks: return cache_.size_for(tiling_.step(side_) * grid_.k_blocks());
    case Supply::batch: {
      const auto input_for = [&](int64_t index) { return matrix_of(problem_, side_, index); };
      const int64_t first = input_for(call.start);
      if (matrix == call.start) l1_.copy_batch({first, input_for(call.end() - 1) - first + 1}, core);
      current_.start = input_for(matrix) - first;
    }
  }
}

void Feed::open_cache(bool spans_window) {
  cache_.open(spans_window);
  if (scales_) scales_->open_cache(spans_window);
}

void Feed::fetch_window(const Blocks& at) {
  if (scales_) scales_->fetch_window(grid_, at);
  // NBuffer33 has no outer loop along K, and none along M.
  const bool is_past_loops = problem_.schedule == Schedule::nbuffer33 && (at.k > 0 || (side_ == Side::a && at.own > 0));
  if (supply_ != Supply::windows || is_past_loops || !windows_.advance(grid_, at)) return;
  current_ = {windows_.held(), 0};
  l1_.copy_in(matrix_, grid_.core, current_);
}

std::vector<int8_t> Feed::load(const Blocks& at) {
  const Patch block = grid_.block(at);
  if (supply_ == Supply::windows) windows_.expect_held(grid_, at);
  if (supply_ == Supply::blocks) {
    const BlockCache::Slot slot = cache_.slot_for(grid_, at);
    current_ = {block, slot.index};
    if (slot.needs_copy) l1_.copy_in(matrix_, grid_.core, current_);
  }
  expect_aligned(block, current_.patch);
  ring_.place(bytes_of(l1_.padded_elements(block.own.size, block.k.size), l1_.l0_bits()));
  std::vector<int8_t> l0 = l1_.load(current_, block);
  machine_.count(machine_.counts.to_l0[side_], block.own.size * block.k.size, l1_.l0_bits());
  if (scales_) scales_->load(grid_, at);
  if (scales_ && matrices_ != nullptr) scales_->apply(grid_, at, l0.data());
  return l0;
}

int64_t Feed::k_period() const {
  const int64_t window = windows_.size().k, k_blocks = grid_.k_blocks();
  if (scales_ && scales_->window().k < k_blocks) return scales_->window().k;
  return supply_ == Supply::windows && window < k_blocks ? window : 1;
}

}  // namespace tilingcalc::replaying
