#include "tilingcalc/matmul/model/bounds.hpp"

#include <cmath>

#include "tilingcalc/core/arithmetic.hpp"

namespace tilingcalc {
namespace {

// IEEE 754 fixes the result of a square root, so every machine gets the same.
int64_t floor_root(double value) { return static_cast<int64_t>(std::sqrt(value)); }

Cost repeated(Cost cost, int64_t times) { return std::min(product(cost, times), kLongestTerm); }

// Nothing that `one` * i + `another` * j comes to is less, when i * j is at least `count`.
Cost least_sum(Cost one, Cost another, int64_t count) {
  constexpr double kJustUnderFour = 3.999;
  const double square =
      kJustUnderFour * static_cast<double>(one) * static_cast<double>(another) * static_cast<double>(count);
  return floor_root(std::min(square, static_cast<double>(kLongestTerm) * static_cast<double>(kLongestTerm)));
}

}  // namespace

SizeBound::Element SizeBound::element_of(const Stream& stream) {
  if (!stream.moves) return {};
  return {(stream.byte + stream.line_byte) * stream.bits >> 3, stream.l2_byte * stream.bits >> 3};
}

SizeBound::SizeBound(const Rates& rates)
    : rates_(rates),
      a_(element_of(rates.input[Side::a].stream)),
      b_(element_of(rates.input[Side::b].stream)),
      c_(element_of(rates.c)),
      scalar_(2 * rates.scalar_block + rates.scalar_mmad) {
  for (const InputRates& input : rates.input) {
    if (!input.stream.moves) continue;
    misses_ += input.stream.first_miss;
    latencies_ += input.stream.latency;
    scalar_ += rates.scalar_copy;
  }
}

Cost SizeBound::least_cost(const PerAxis<int64_t>& size, int64_t items, int64_t cores) const {
  const int64_t m = size[Axis::m], n = size[Axis::n], k = size[Axis::k];
  const int64_t rounds = (items - 1) / cores + 1, cubes = items / rounds / rates_.cores_per_cube;
  const Ticks per_k = sum(product(m, a_.among(cubes)), product(n, b_.among(cubes)));
  const Cost loads = rates_.scale(rounds, k, per_k) + rates_.scale(rounds, 1, latencies_) + misses_;
  const Cost cube = rates_.scale(rounds, ((m + kFractal - 1) >> 4) * ((n + kFractal - 1) >> 4),
                                 ((k - 1) / rates_.k_unit + 1) * rates_.cube_fractal);
  const Cost busy = std::max({cube, rates_.scale(rounds, m * n, c_.among(cubes)), rates_.scale(rounds, 1, scalar_)});
  const Cost fixed = rates_.startup + rates_.core_launch * cores + (k < rates_.size[Axis::k] ? rates_.reduction : 0);
  return fixed + side_by_side(loads, busy);
}

GridBound::GridBound(const Rates& rates, const GridCost& grid)
    : rates_(rates), grid_(grid), write_(least_write(rates, grid)) {
  const Cost issue = rates.scale(1, 1, rates.scalar_copy);
  for (const Side side : kSides) {
    const InputRates& input = rates.input[side];
    to_l0_[side] =
        rates.scale(grid.rounds, grid.fractals[axis_of(side)], product(grid.fractals[Axis::k], input.l0_fractal));
    if (!input.stream.moves) continue;
    const Cost once = least_feed(rates, grid, side);
    const Cost misses = input.stream.first_miss + repeated(input.stream.later_miss, grid.waves[side] - 1);
    loads_ += once;
    pass_[side] = once - misses - rates.scale(grid.rounds, 1, input.stream.latency);
    // Norm caches part of a strip, so nothing is sure to be loaded twice.
    reload_[side] = rates.norm ? 0 : pass_[side];
    // The first of n copies is waited for, and each is issued. The model's division rounds down for each unit of K.
    const Cost pass = std::max<Cost>(0, once - misses - grid.size[Axis::k]);
    first_copies_ += pass <= issue ? pass + issue : least_sum(pass, issue, 1);
  }
  const int64_t blocks = (grid.fractals[Axis::m] * grid.fractals[Axis::n] - 1) / rates.l0c_fractals + 1;
  const Cost mte1 = std::max(to_l0_[Side::a] + to_l0_[Side::b],
                             blocks == 1 ? 0 : least_sum(to_l0_[Side::a], to_l0_[Side::b], blocks));
  tail_ = least_tail(std::max(mte1, grid.cube));
  least_ = total(blocks, loads_ + least_reloads(blocks), mte1);
}

// Unless L1 holds all of one operand, both are loaded for each strip of the other, or one for each window of the other.
Cost GridBound::least_reloads(int64_t blocks) const {
  const Cost a = reload_[Side::a], b = reload_[Side::b];
  if (blocks == 1 || a == 0 || b == 0) return 0;
  const auto more_windows = [&](Side side) {
    return (grid_.size[axis_of(side)] * grid_.size[Axis::k] - 1) / rates_.input[side].l1_elements;
  };
  return std::min({std::max<Cost>(0, least_sum(a, b, blocks) - a - b), repeated(b, more_windows(Side::a)),
                   repeated(a, more_windows(Side::b))});
}

// With n copies of an operand, the last one leaves an nth of the multiplying to do, and each costs a latency. Those of
// the first copy in each round are counted in the loads already.
Cost GridBound::least_tail(Cost multiply) const {
  const Ticks latency = std::min(rates_.input[Side::a].stream.latency, rates_.input[Side::b].stream.latency);
  const Cost each = rates_.scale(1, 1, latency), counted = rates_.scale(grid_.rounds, 1, latency);
  return std::max<Cost>(0, least_sum(each, multiply, 1) - counted - 1);
}

Cost GridBound::least_feeds(int64_t base_m, int64_t base_n) const {
  const SidePair<int64_t> base{{base_m, base_n}};
  Cost feeds = loads_;
  for (const Side side : kSides) {
    const int64_t strip = std::min(base[side], grid_.size[axis_of(side)]) * grid_.size[Axis::k];
    if (strip <= rates_.input[side].l1_elements) continue;
    feeds += repeated(reload_[side], (grid_.size[axis_of(other(side))] - 1) / base[other(side)]);
  }
  return feeds;
}

Cost GridBound::least_cost(int64_t base_m, int64_t base_n, Cost feeds) const {
  const int64_t m_count = (grid_.size[Axis::m] - 1) / base_m + 1, n_count = (grid_.size[Axis::n] - 1) / base_n + 1;
  const int64_t blocks = m_count * n_count;
  const Cost mte1 = repeated(to_l0_[Side::a], n_count) + repeated(to_l0_[Side::b], m_count);
  // The cube waits for the last block to be written, and for a share of the others when L0C has room for just one.
  const Cost last_write = write_ / product(blocks, grid_.rounds);
  const bool stalls = !rates_.two_c_blocks && base_m * base_n > rates_.l0c_fractals * kFractal * kFractal / 2;
  const Cost waits = last_write + (stalls ? (write_ - last_write) / 100 * rates_.write_stall_percent : 0);
  return total(blocks, feeds + last_write, std::max(mte1, grid_.cube) + waits);
}

Cost GridBound::total(int64_t blocks, Cost feeds, Cost multiply) const {
  const Cost scalar = rates_.scale(grid_.rounds, blocks + 1, rates_.scalar_block) +
                      rates_.scale(grid_.rounds, blocks, rates_.scalar_mmad);
  return grid_.fixed + side_by_side(feeds + tail_, std::max({grid_.cube, multiply, write_, scalar + first_copies_}));
}

Cost GridBound::least_cost(const BlockCost& block, const ComputeCost& compute, Cost feeds) const {
  // The cube waits for at least one base block of each operand, and after the last copy it has at least one mmad to do.
  const int64_t k = grid_.size[Axis::k];
  Cost first_blocks = 0;
  for (const Side side : kSides) {
    first_blocks += pass_[side] / product(grid_.rounds, block.count[side], k) * std::min(compute.base_k, k);
  }
  const int64_t mmads = product(grid_.rounds, block.count[Side::a] * block.count[Side::b], compute.k_blocks);
  const Cost loading = feeds + block.column_vectors + std::max(least_tail(compute.multiply), compute.multiply / mmads) +
                       block.last_write;
  return grid_.fixed + side_by_side(loading, std::max(first_blocks + compute.busy, first_copies_ + compute.scalar));
}

}  // namespace tilingcalc
