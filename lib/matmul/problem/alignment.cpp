#include "tilingcalc/matmul/problem/alignment.hpp"

#include <algorithm>
#include <numeric>

#include "tilingcalc/core/arithmetic.hpp"

namespace tilingcalc {
namespace {

// The columns of C that are stored together, where the kernel writes them all whatever the block's width.
int64_t c_store_unit(const Problem& problem) {
  const bool is_widened =
      problem.c.format == Format::nd_align || (problem.c.bits == 8 && stores_nd_through_ub(problem));
  return is_widened ? 8 * kBlockBytes / problem.c.bits : 1;
}

}  // namespace

int64_t base_unit(const Problem& problem, Axis axis) {
  if (axis != Axis::k) return kFractal;
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  return a.k_inner && b.k_inner ? std::max(a.c0, b.c0) : std::max(a.square, b.square);
}

int64_t inner_unit(const Problem& problem, Side side) {
  const Operand& operand = problem.input[side];
  return operand.bits <= 8 && !operand.k_inner ? operand.square : 1;
}

int64_t nz_unit(const Operand& operand, bool along_k) {
  if (operand.format != Format::nz) return 1;
  return operand.k_inner == along_k ? operand.c0 : kFractal;
}

int64_t nz_unit(const Output& c, Axis axis) {
  if (c.format != Format::nz || axis == Axis::k) return 1;
  return axis == Axis::n && c.bits == 8 ? kBlockBytes : kFractal;
}

bool pads_bias(const Problem& problem) {
  return problem.bias.on && problem.bias.bits == 16 && problem.chip->matmul.pads_half_bias;
}

bool stores_nd_through_ub(const Problem& problem) {
  return !problem.chip->has_fixpipe && problem.c.format == Format::nd && problem.c.position == Position::gm;
}

bool must_be_even(const Problem& problem, Axis axis) {
  return std::ranges::any_of(kSides, [&](Side side) {
    const Operand& operand = problem.input[side];
    return operand.bits == 4 && axis == inner_axis(problem, side);
  });
}

int64_t base_step(const Problem& problem, Axis axis) {
  const int64_t unit = std::max(base_unit(problem, axis), nz_unit(problem.c, axis));
  if (axis == Axis::n) return std::max({unit, c_store_unit(problem), pads_bias(problem) ? kHalfBiasUnit : 1});
  return axis == Axis::k && (problem.mx || problem.sparse) ? std::max(unit, kPackedKUnit) : unit;
}

int64_t largest_pin(const Problem& problem, Side side) {
  return round_up(problem.extent(side), std::max(base_step(problem, axis_of(side)), inner_unit(problem, side)));
}

int64_t cut_step(const Problem& problem, Axis axis) {
  const int64_t finest = finest_cut_step(problem, axis);
  if (axis == Axis::n && stores_nd_through_ub(problem)) return std::lcm(finest, kFractal);
  return axis == Axis::k ? std::lcm(finest, base_step(problem, axis)) : finest;
}

int64_t finest_cut_step(const Problem& problem, Axis axis) {
  // Elements must not be parted from their scales or indices.
  const bool is_packed = axis == Axis::k && (problem.mx || problem.sparse);
  int64_t unit = is_packed ? kPackedKUnit : must_be_even(problem, axis) ? 2 : 1;
  for (const Side side : kSides) {
    if (axis == Axis::k || axis == axis_of(side)) unit = std::max(unit, nz_unit(problem.input[side], axis == Axis::k));
  }
  return std::lcm(std::max({unit, nz_unit(problem.c, axis), axis == Axis::n ? c_store_unit(problem) : 1}),
                  problem.align[axis]);
}

}  // namespace tilingcalc
