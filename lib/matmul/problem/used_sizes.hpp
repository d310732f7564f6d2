// The sizes that a kernel meets along one axis. A part is one core's share of the axis, the last one included, and
// a width is what a base block or a window holds of a part. The tiling's sizes and steps must be positive.
#pragma once

#include <algorithm>
#include <array>

#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {

// The first and the last of the pieces that cut `whole` at multiples of `piece`.
inline std::array<int64_t, 2> first_and_last(int64_t whole, int64_t piece) {
  return {std::min(whole, piece), (whole - 1) % piece + 1};
}

inline std::array<int64_t, 2> parts_along(const Problem& problem, const Tiling& tiling, Axis axis) {
  return first_and_last(problem.size[axis], tiling.single(axis));
}

// Each width that occurs, some more than once. The largest is the first.
using Widths = std::array<int64_t, 4>;

inline Widths widths_along(const Problem& problem, const Tiling& tiling, Axis axis, int64_t blocks = 1) {
  const auto [part, last_part] = parts_along(problem, tiling, axis);
  const auto first = first_and_last(part, blocks * tiling.base(axis));
  const auto last = first_and_last(last_part, blocks * tiling.base(axis));
  return {first[0], first[1], last[0], last[1]};
}

// The widths of one copy of an input into L1, which is a window under MDL and a base block under Norm.
inline Widths copied_widths(const Problem& problem, const Tiling& tiling, Side side, bool along_k) {
  const int64_t blocks = along_k ? tiling.step_k(side) : tiling.step(side);
  return widths_along(problem, tiling, along_k ? Axis::k : axis_of(side),
                      problem.kernel_template == Template::mdl ? blocks : 1);
}

// The first width that passes the test, or 0 if none does.
template <typename Test>
int64_t first_width(const Widths& widths, const Test& test) {
  const auto found = std::ranges::find_if(widths, test);
  return found == widths.end() ? 0 : *found;
}

inline bool has_several_c_blocks(const Problem& problem, const Tiling& tiling) {
  return parts_along(problem, tiling, Axis::m)[0] > tiling.baseM ||
         parts_along(problem, tiling, Axis::n)[0] > tiling.baseN;
}

}  // namespace tilingcalc
