#include "tilingcalc/matmul/replay/feed.hpp"

#include <fmt/core.h>

namespace tilingcalc::replaying {
namespace {

// The widths of a copy instruction's fields.
constexpr int64_t kCopyRows = 16384, kCopyColumns = 65535;
constexpr int64_t kElementsPerScale = 32, kScaleRoomInL0 = 4096;
constexpr int64_t kStreamingSlots = 2;

int64_t padded_scale_bytes(int64_t own, int64_t k) {
  return product(round_up(own, kFractal), ceil_div(k, kElementsPerScale));
}

}  // namespace

Feed::Feed(const Problem& problem, const Tiling& tiling, Side side, Machine& machine, const Matrices* matrices)
    : problem_(problem),
      tiling_(tiling),
      side_(side),
      operand_(problem.input[side]),
      machine_(machine),
      matrices_(matrices),
      stored_(side == Side::a ? storage_of(operand_, tiling.M, tiling.Ka) : storage_of(operand_, tiling.N, tiling.Kb)),
      copies_windows_(operand_.position != Position::tscm && problem.kernel_template == Template::mdl),
      caches_blocks_(operand_.position != Position::tscm && problem.kernel_template == Template::norm),
      l1_bits_(operand_.bits),
      l0_bits_(operand_.bits) {
  if (problem.sparse && side == Side::b) {
    // Every other element is kept, and has an index of two bits as far as L1.
    l0_bits_ = ceil_div(operand_.bits, 2);
    l1_bits_ = l0_bits_ + 1;
  }
  reserve_inputs();
  if (problem.mx) reserve_scales();
  if (matrices == nullptr) return;
  l1_.resize(l1_elements_);
  l0_.resize(block_elements_ * l0_copies_);
}

void Feed::reserve_inputs() {
  const char* name = name_of(side_);
  block_elements_ = in_fractals(tiling_.base(side_), tiling_.baseK).elements();
  l0_copies_ = tiling_.dbL0A == 2 && tiling_.dbL0B == 2 ? 2 : 1;
  machine_.reserve(side_ == Side::a ? Buffer::l0a : Buffer::l0b,
                   bytes_of(product(block_elements_, l0_copies_), l0_bits_), name);

  const int64_t whole = in_fractals(tiling_.single(side_), tiling_.singleCoreK).elements();
  l1_elements_ = operand_.position == Position::tscm ? whole : product(block_elements_, tiling_.depth(side_));
  if (problem_.is_batched() && problem_.batch_layout != BatchLayout::normal) {
    const int64_t at_once = problem_.batch_num == 0 ? operand_.batch : std::min(operand_.batch, problem_.batch_num);
    l1_elements_ = std::max(l1_elements_, product(whole, at_once));
  }
  machine_.reserve(Buffer::l1, bytes_of(l1_elements_, l1_bits_), name);
  if (operand_.position == Position::vecout) machine_.reserve(Buffer::ub, bytes_of(whole, l1_bits_), name);
}

void Feed::reserve_scales() {
  const std::string name = fmt::format("{}'s scales", name_of(side_));
  const auto factor = [&](int byte) { return tiling_.mxTypePara >> 8 * (byte + (side_ == Side::a ? 0 : 1)) & 0x7f; };
  scale_windows_ = {.own = factor(2), .k = factor(0)};
  if (scale_windows_.own == 0 || scale_windows_.k == 0) throw Fault("mxTypePara leaves no room for " + name);

  const int64_t block = padded_scale_bytes(tiling_.base(side_), tiling_.baseK);
  const int64_t whole = padded_scale_bytes(tiling_.single(side_), tiling_.singleCoreK);
  if (block * l0_copies_ > kScaleRoomInL0) {
    throw Fault(fmt::format("L0 has {} bytes for {}, not {}", kScaleRoomInL0, name, block * l0_copies_));
  }
  const int64_t windows = product(block, tiling_.depth(side_), scale_windows_.own, scale_windows_.k);
  machine_.reserve(Buffer::l1, operand_.scale_position == Position::tscm ? whole : windows, name);
  if (operand_.scale_position == Position::vecout) machine_.reserve(Buffer::ub, whole, name);
}

Storage Feed::in_fractals(int64_t own, int64_t k) const {
  const int64_t c0 = operand_.c0;
  if (operand_.format == Format::vector && own <= tiling_.base(side_)) return {1, round_up(k, c0), c0, true};
  if (operand_.k_inner) return {round_up(own, kFractal), round_up(k, c0), c0, true};
  const int64_t square = std::max(kFractal, c0);
  return {round_up(k, square), round_up(own, square), c0, false};
}

Patch Feed::piece(int64_t own_block, int64_t k_block, int64_t own_blocks, int64_t k_blocks) const {
  return {core_.own.piece(own_block / own_blocks, product(own_blocks, tiling_.base(side_))),
          core_.k.piece(k_block / k_blocks, product(k_blocks, tiling_.baseK))};
}

void Feed::start(int64_t matrix, const Patch& core) {
  if (operand_.format == Format::vector && core.own.size > 1) {
    throw Fault(fmt::format("a VECTOR {} has one row, not {}", name_of(side_), core.own.size));
  }
  matrix_ = matrix;
  core_ = core;
  k_blocks_ = ceil_div(core.k.size, tiling_.baseK);
  scales_ = {};
  window_ = operand_.position == Position::tscm ? copy_in(core, 0) : Held{};
  if (!caches_blocks_) return;
  const int64_t depth = tiling_.depth(side_);
  cache_slots_ = depth >= tiling_.step(side_) * k_blocks_ ? depth : std::max<int64_t>(0, depth - kStreamingSlots);
}

void Feed::open_cache(bool spans_window) {
  cached_ = 0;
  cache_spans_window_ = spans_window;
}

int64_t Feed::k_period() const {
  const int64_t window = tiling_.step_k(side_), scales = window * scale_windows_.k;
  if (problem_.mx && scales < k_blocks_) return scales;
  return copies_windows_ && window < k_blocks_ ? window : 1;
}

void Feed::expect_aligned(const Patch& part, const Patch& whole) const {
  const auto expect = [&](Axis axis, int64_t offset, bool is_inner) {
    const int64_t unit = is_inner ? operand_.c0 : std::min(kFractal, operand_.c0);
    if (offset % unit == 0) return;
    throw Fault(fmt::format("a block of {} starts {} elements along {}, inside a fractal of {}", name_of(side_), offset,
                            name_of(axis), unit));
  };
  expect(axis_of(side_), part.own.start - whole.own.start, !operand_.k_inner);
  expect(Axis::k, part.k.start - whole.k.start, operand_.k_inner);
}

Feed::Held Feed::copy_in(const Patch& patch, int64_t start) {
  const char* name = name_of(side_);
  const Storage held = in_fractals(patch.own.size, patch.k.size);
  if (held.elements() > l1_elements_ - start) {
    throw Fault(fmt::format("a {} x {} window of {} overruns the {} base blocks that {} reserves", patch.own.size,
                            patch.k.size, name, tiling_.depth(side_), name_of(kSideFields[side_].depth)));
  }
  if (operand_.position != Position::tscm) {
    const Span &rows = operand_.k_inner ? patch.own : patch.k, &columns = operand_.k_inner ? patch.k : patch.own;
    if (rows.size > kCopyRows || columns.size > kCopyColumns) {
      throw Fault(fmt::format("no copy takes {} rows by {} columns of {}", rows.size, columns.size, name));
    }
    if (columns.start * operand_.bits % 8 != 0) throw Fault(fmt::format("a copy of {} starts inside a byte", name));
    if (operand_.format == Format::nz) expect_aligned(patch, core_);
    machine_.count(machine_.counts.to_l1[side_], patch.own.size * patch.k.size, l1_bits_);
  }
  for (int64_t own = 0; matrices_ != nullptr && own < patch.own.size; ++own) {
    for (int64_t k = 0; k < patch.k.size; ++k) {
      l1_[start + held.offset(own, k)] =
          matrices_->input(side_, matrix_, stored_.offset(patch.own.start + own, patch.k.start + k));
    }
  }
  return {patch, start};
}

void Feed::fetch_window(int64_t own_block, int64_t k_block) {
  const int64_t step = tiling_.step(side_), step_k = tiling_.step_k(side_);
  // Only a window's first block fetches it; the others count on its still being there.
  if (!copies_windows_ || own_block % step != 0) return;
  const Patch window = piece(own_block, k_block, step, step_k);
  if (window_.patch.contains(window)) return;
  const bool has_second = tiling_.depth(side_) / 2 >= step * step_k;
  window_ = copy_in(window, has_second ? l1_turn_++ % 2 * step * step_k * block_elements_ : 0);
}

Feed::Held Feed::through_cache(int64_t own_block, int64_t k_block) {
  const Patch block = piece(own_block, k_block, 1, 1);
  const int64_t slot = (cache_spans_window_ ? own_block % tiling_.step(side_) * k_blocks_ : 0) + k_block;
  if (slot < cached_) return {block, slot * block_elements_};
  if (slot < cache_slots_) return copy_in(block, cached_++ * block_elements_);
  return copy_in(block, (cache_slots_ + l1_turn_++ % (tiling_.depth(side_) - cache_slots_)) * block_elements_);
}

void Feed::fetch_scales(int64_t own_block, int64_t k_block) {
  const Patch window =
      piece(own_block, k_block, tiling_.step(side_) * scale_windows_.own, tiling_.step_k(side_) * scale_windows_.k);
  if (operand_.scale_position == Position::tscm || scales_.contains(window)) return;
  scales_ = window;
  machine_.count(machine_.counts.scales_to_l1[side_], window.own.size * ceil_div(window.k.size, kElementsPerScale), 8);
}

const int8_t* Feed::load(int64_t own_block, int64_t k_block) {
  const Patch block = piece(own_block, k_block, 1, 1);
  const Held held = caches_blocks_ ? through_cache(own_block, k_block) : window_;
  if (!held.patch.contains(block)) {
    throw Fault(fmt::format("the cube needs {}'s base block {} along {} and {} along K while L1 holds another window",
                            name_of(side_), own_block, name_of(axis_of(side_)), k_block));
  }
  expect_aligned(block, held.patch);
  if (problem_.mx) fetch_scales(own_block, k_block);
  machine_.count(machine_.counts.to_l0[side_], block.own.size * block.k.size, l0_bits_);
  if (matrices_ == nullptr) return nullptr;

  const Storage in_l1 = in_fractals(held.patch.own.size, held.patch.k.size);
  const int64_t own_start = block.own.start - held.patch.own.start, k_start = block.k.start - held.patch.k.start;
  int8_t* const loaded = &l0_[l0_turn_++ % l0_copies_ * block_elements_];
  for (int64_t own = 0; own < block.own.size; ++own) {
    for (int64_t k = 0; k < block.k.size; ++k) {
      loaded[own * block.k.size + k] = l1_[held.start + in_l1.offset(own_start + own, k_start + k)];
    }
  }
  return loaded;
}

}  // namespace tilingcalc::replaying
