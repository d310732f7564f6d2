// How hard the fast search looks. Shares are in 1024ths. scripts/search-gap shows what these cost in tilings, and
// scripts/bench-get-tiling what they save in instructions.
#pragma once

#include <cstdint>

namespace tilingcalc {

// A part of the space is entered only if it promises at least this gain.
inline constexpr int64_t kTolerance = 6;
// The tolerance rises after each so many evaluations, at first gently, which bounds the work whatever the shape.
inline constexpr int64_t kPatience = 64;
inline constexpr int64_t kSteepest = 6;
// Forecasts are looser in a small L1, and more so in the rarer modes, so the search goes on for longer there.
inline constexpr int64_t kCrampedPatience = 200;
inline constexpr int64_t kRarePatience = 4096;

// At first, a choice is listed only when its forecast, start-up aside, is within this of the best one's.
inline constexpr int64_t kGridMargin = 100;
inline constexpr int64_t kBlockMargin = 60;
// The best grid's forecast falls short of its best tiling. The others' are taken to fall short by this share of that.
inline constexpr int64_t kSharedShortfall = 850;

// A cut inside a fractal is tried only if rounding it up to a whole one would add more than this.
inline constexpr int64_t kRaggedGain = 48;

}  // namespace tilingcalc
