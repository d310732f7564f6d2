#include "tilingcalc/matmul/replay/feed.hpp"

#include <fmt/core.h>

#include <optional>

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

Feed::Windows window_of(const Problem& problem, const Tiling& tiling, Side side) {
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

struct Feed::Parts {
  const Problem& problem;
  const Tiling& tiling;
  const Side side;
  Machine& machine;
  const Matrices* matrices;

  const Supply supply = supply_of(problem, tiling, side);
  L1Buffer l1{problem, tiling, side, machine, matrices};
  WindowQueue windows{fmt::format("{}'s", name_of(side)), side, window_of(problem, tiling, side)};
  BlockCache cache{fmt::format("{}'s", name_of(side)), side, tiling};
  L0Ring ring = input_ring(problem, tiling, side);
  std::optional<ScaleFeed> scales{};
  std::vector<int8_t> l0{};

  int64_t matrix = 0;
  BlockGrid grid{{}, tiling.base(side), tiling.baseK};
  Held current{};
};

Feed::Feed(const Problem& problem, const Tiling& tiling, Side side, Machine& machine, const Matrices* matrices)
    : parts_(new Parts{problem, tiling, side, machine, matrices}) {
  reserve_inputs();
  if (problem.mx) reserve_scales();
}

Storage Feed::in_fractals(const Operand& operand, int64_t own, int64_t k) {
  const int64_t c0 = operand.c0;
  if (operand.format == Format::vector) return {1, round_up(k, c0), c0, true};
  if (operand.k_inner) return {round_up(own, kFractal), round_up(k, c0), c0, true};
  return {round_up(k, operand.square), round_up(own, operand.square), c0, false};
}

void Feed::reserve_inputs() {
  const Tiling& tiling = parts_->tiling;
  const Side side = parts_->side;
  L1Buffer& l1 = parts_->l1;
  const int64_t whole = l1.padded_elements(tiling.single(side), tiling.singleCoreK);
  const Feed::Windows& window = parts_->windows.size();
  switch (parts_->supply) {
    case Supply::in_place: l1.allocate(1, whole); break;
    case Supply::batch: l1.allocate(tiling.BatchNum, whole); break;
    case Supply::windows:
      l1.allocate(has_n_buffers(parts_->problem, side) ? 1 : mdl_windows(tiling, side),
                  product(l1.block_elements(), window.own, window.k));
      break;
    case Supply::blocks: l1.allocate(tiling.depth(side), l1.block_elements()); break;
  }
  parts_->machine.reserved[side == Side::a ? Buffer::l0a : Buffer::l0b] =
      bytes_of(l1.padded_elements(tiling.base(side), tiling.baseK) * parts_->ring.slots(), l1.l0_bits());
}

void Feed::reserve_scales() {
  Parts& feed = *parts_;
  feed.scales.emplace(feed.problem, feed.tiling, feed.side, feed.machine, feed.ring.slots());
}

Patch Feed::piece(int64_t own_block, int64_t k_block) const { return parts_->grid.block({own_block, k_block}); }

Feed::Held Feed::copy_in(const Patch& patch, int64_t slot) {
  parts_->l1.copy_in(parts_->matrix, parts_->grid.core, {patch, slot});
  return {patch, slot};
}

Feed::Held Feed::through_cache(int64_t own_block, int64_t k_block) {
  const BlockCache::Slot slot = parts_->cache.slot_for(parts_->grid, {own_block, k_block});
  const Patch block = piece(own_block, k_block);
  return slot.needs_copy ? copy_in(block, slot.index) : Held{block, slot.index};
}

void Feed::fetch_scales(int64_t own_block, int64_t k_block) {
  if (parts_->scales) parts_->scales->fetch_window(parts_->grid, {own_block, k_block});
}

// A load to L0 takes whole fractals.
void Feed::expect_aligned(const Patch& part, const Patch& whole) const {
  const Side side = parts_->side;
  const Operand& operand = parts_->problem.input[side];
  const auto expect = [&](Axis axis, int64_t offset, int64_t unit) {
    if (offset % unit == 0) return;
    throw Stop(fmt::format("a block of {} starts {} elements along {}, inside a fractal of {}", name_of(side), offset,
                           name_of(axis), unit));
  };
  expect(axis_of(side), part.own.start - whole.own.start, operand.k_inner ? kFractal : operand.square);
  expect(Axis::k, part.k.start - whole.k.start, operand.c0);
}

void Feed::start(int64_t matrix, const Patch& core) {
  Parts& feed = *parts_;
  if (feed.problem.input[feed.side].format == Format::vector && core.own.size > 1) {
    throw Stop(fmt::format("a VECTOR {} has one row, not {}", name_of(feed.side), core.own.size));
  }
  feed.matrix = matrix;
  feed.grid.core = core;
  feed.current = {core, 0};
  if (feed.scales) feed.scales->start();
  const Span call = call_of(feed.problem, feed.tiling, matrix);

  switch (feed.supply) {
    case Supply::in_place: return feed.l1.copy_in(matrix, core, feed.current);
    case Supply::windows: return feed.windows.clear();
    case Supply::blocks: return feed.cache.size_for(feed.tiling.step(feed.side) * feed.grid.k_blocks());
    case Supply::batch: {
      const auto input_for = [&](int64_t index) { return matrix_of(feed.problem, feed.side, index); };
      const int64_t first = input_for(call.start);
      if (matrix == call.start) feed.l1.copy_batch({first, input_for(call.end() - 1) - first + 1}, core);
      feed.current.start = input_for(matrix) - first;
    }
  }
}

void Feed::rewind_l0() { parts_->ring.clear(); }

void Feed::open_cache(bool spans_window) {
  parts_->cache.open(spans_window);
  if (parts_->scales) parts_->scales->open_cache(spans_window);
}

void Feed::fetch_window(int64_t own_block, int64_t k_block) {
  Parts& feed = *parts_;
  const BlockIndex at{own_block, k_block};
  fetch_scales(own_block, k_block);
  // NBuffer33 has no outer loop along K, and none along M.
  const bool is_past_loops =
      feed.problem.schedule == Schedule::nbuffer33 && (k_block > 0 || (feed.side == Side::a && own_block > 0));
  if (feed.supply != Supply::windows || is_past_loops || !feed.windows.advance(feed.grid, at)) return;
  feed.current = copy_in(feed.windows.held(), 0);
}

const int8_t* Feed::load(int64_t own_block, int64_t k_block) {
  Parts& feed = *parts_;
  const BlockIndex at{own_block, k_block};
  const Patch block = piece(own_block, k_block);
  if (feed.supply == Supply::windows) feed.windows.expect_held(feed.grid, at);
  if (feed.supply == Supply::blocks) feed.current = through_cache(own_block, k_block);
  expect_aligned(block, feed.current.patch);
  feed.ring.place(bytes_of(feed.l1.padded_elements(block.own.size, block.k.size), feed.l1.l0_bits()));
  feed.l1.load(feed.current, block, feed.l0);
  feed.machine.count(feed.machine.counts.to_l0[feed.side], block.own.size * block.k.size, feed.l1.l0_bits());
  if (feed.scales) feed.scales->load(feed.grid, at);
  if (feed.matrices == nullptr) return nullptr;
  if (feed.scales) feed.scales->apply(feed.grid, at, *feed.matrices, feed.l0.data());
  return feed.l0.data();
}

int64_t Feed::own_period() const {
  return parts_->scales ? ceil_div(parts_->scales->window().own, parts_->tiling.step(parts_->side)) : 1;
}

int64_t Feed::k_period() const {
  const Parts& feed = *parts_;
  const int64_t window = feed.windows.size().k, k_blocks = feed.grid.k_blocks();
  if (feed.scales && feed.scales->window().k < k_blocks) return feed.scales->window().k;
  return feed.supply == Supply::windows && window < k_blocks ? window : 1;
}

int64_t Feed::k_lead() const { return std::max(parts_->cache.kept(), parts_->scales ? parts_->scales->kept() : 0); }

}  // namespace tilingcalc::replaying
