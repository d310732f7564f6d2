// How hard the wide search looks. Shares are in 1024ths. scripts/search-gap shows what these cost in tilings.
#pragma once

#include <cstdint>

namespace tilingcalc {

// A part of the space is entered only if it promises at least this gain.
inline constexpr int64_t kTolerance = 6;
// The tolerance rises after each so many evaluations, at first gently, which bounds the work whatever the shape.
inline constexpr int64_t kRarePatience = 4096;
inline constexpr int64_t kSteepest = 6;

// At first, a choice is listed only when its forecast, start-up aside, is within this of the best one's.
inline constexpr int64_t kGridMargin = 100;
inline constexpr int64_t kBlockMargin = 60;

// These have no effect, and stay for programs written against release 968611d.
inline constexpr int64_t kPatience = 64, kCrampedPatience = 200, kSharedShortfall = 850, kRaggedGain = 48;

}  // namespace tilingcalc
