// The sizes worth trying when a length is cut into pieces, be they cores' blocks, base blocks or windows. Of the
// sizes that give the same number of pieces, the smallest is the best balanced, and a larger one can only win by
// starting its pieces at better aligned addresses. That leaves a few rungs for each count.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace tilingcalc {

// The largest power of two that divides a positive value.
constexpr int64_t alignment_of(int64_t value) { return value & -value; }

constexpr int64_t power_of_two_in(int64_t value) {
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(value)));
}

// All in one unit, of which every size must be a multiple.
struct Ladder {
  int64_t length = 1;
  int64_t grain = 1;  // a power of two: no better alignment gains anything
  int64_t least = 1;

  // The highest rung that is no larger than `most`, or 0.
  constexpr int64_t at_most(int64_t most) const {
    if (most < least) return 0;
    if (most >= length) return std::max(length, least);
    const int64_t balanced = std::max(least, (length - 1) / ((length - 1) / most + 1) + 1);
    const int64_t alignment = std::min(grain, power_of_two_in((balanced - 1) ^ most));
    return (balanced + alignment - 1) & -alignment;
  }

  // The lowest such rung, and the next one, above a rung that is less than `length`.
  constexpr int64_t with_fewer_pieces(int64_t rung) const { return (length - 1) / ((length - 1) / rung) + 1; }
  constexpr int64_t above(int64_t rung) const {
    const int64_t fewer = with_fewer_pieces(rung);
    return alignment_of(rung) < grain ? std::min(fewer, rung + alignment_of(rung)) : fewer;
  }
};

// The next size that differs enough from this one to be worth a try of its own.
constexpr int64_t well_below(int64_t size) { return size - std::max<int64_t>(1, size / 4); }

// A grain in elements, as one in units of `unit` elements.
constexpr int64_t grain_in(int64_t unit, int64_t grain) { return std::max<int64_t>(1, grain / alignment_of(unit)); }

}  // namespace tilingcalc
