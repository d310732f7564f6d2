// How hard the fast search looks. Shares are in 1024ths. scripts/search-gap shows what these cost in tilings, and
// scripts/bench-get-tiling what they save in instructions.
#pragma once

#include <cstdint>

namespace tilingcalc {

// A part of the space is entered only if it promises at least this gain.
inline constexpr int64_t kTolerance = 3;
// The tolerance rises by one after each so many evaluations, which bounds the work whatever the shape.
inline constexpr int64_t kPatience = 64;
// Forecasts are looser off the common path, so the search goes on this many times longer there.
inline constexpr int64_t kRarePatience = 8192;

// At first, a choice is listed only when its forecast, start-up aside, is within this of the best one's.
inline constexpr int64_t kGridMargin = 200;
inline constexpr int64_t kBlockMargin = 200;
// The best grid's forecast falls short of its best tiling. The others' are taken to fall short by this share of that.
inline constexpr int64_t kSharedShortfall = 400;

// A cut inside a fractal is tried only if rounding it up to a whole one would add more than this.
inline constexpr int64_t kRaggedGain = 16;

}  // namespace tilingcalc
