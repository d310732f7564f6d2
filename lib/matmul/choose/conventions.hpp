// The conventions that tilings tuned on a device keep. A tiling that keeps the first four is *conventional*. The
// chooser's usual lists keep the first three, and prices.hpp says what it costs to leave the other two.
//
//   1. Cuts of M and N between cores fall on multiples of 16, and on multiples of a pinned base size.
//   2. baseK is a power of two, or covers the core's K.
//   3. L0A and L0B are double-buffered, and so is the L1 window of an operand that streams along K.
//   4. A row of a 16-bit or 32-bit ND input is cut, between cores or between copies, at multiples of 256 bytes.
//   5. A base block of 128 x 256, either way round, or 256 x 256, is taken unless another is estimated faster.
//
// A pin, a limit or a mode overrides the convention that it contradicts, and no other.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// What the conventions ask of one problem. Units are in elements, and are 1 where a convention is overridden.
struct Conventions {
  PerAxis<int64_t> cut{{1, 1, 1}};  // the first convention
  // The fourth, for cuts between cores and for the pieces in which a core copies its part.
  PerAxis<int64_t> row_cut{{1, 1, 1}}, row_piece{{1, 1, 1}};
  bool power_of_two_k = true;
  // This is false for an L1 that is too small for two windows of a recommended block.
  bool doubles_l1 = true;
};

Conventions conventions_of(const Problem& problem);

// False when the smallest base block that the pins and the schedule allow does not fit L0A and L0B twice.
bool can_double_l0(const Problem& problem, int64_t single_k);

constexpr bool is_recommended_block(int64_t base_m, int64_t base_n) {
  return (base_m == 256 && (base_n == 128 || base_n == 256)) || (base_m == 128 && base_n == 256);
}

// One sentence for each way in which a tiling leaves the first four conventions. Its chosen fields must be positive,
// and those that are not `known` are held against nobody.
std::vector<std::string> departures(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);
inline bool is_conventional(const Problem& problem, const Tiling& tiling) {
  return departures(problem, tiling).empty();
}

}  // namespace tilingcalc
