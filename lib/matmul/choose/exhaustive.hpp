// The slow reference. It shares the space and the model with the chooser, but none of its lists or prices.
// It asks the table of rules what is legal, and skips only what the model's proven bounds rule out.
//
// Within the space, it enumerates
// - per-core sizes: the whole axis, every legal multiple of 16, and for each number of blocks up to the number of
//   cores the smallest legal size;
// - every legal base block, up to the one that covers the core's block;
// - both orders, every step up to the core's block, and one or two L1 buffers for each operand;
// - for MX, every K factor up to the one that holds all of K. The M and N factors change no estimate, and stay 1.
// L0A, L0B and L0C get a second buffer whenever it fits, since that never costs more.
#pragma once

#include "tilingcalc/matmul/choose/shortlist.hpp"
#include "tilingcalc/matmul/choose/space.hpp"

namespace tilingcalc {

// Past either limit the search throws InputError: at once for an axis, and within seconds for the evaluations.
inline constexpr int64_t kExhaustiveAxis = 8192;
inline constexpr int64_t kExhaustiveEvaluations = 400'000'000;

std::vector<Scored> choose_exhaustively(const Space& space, Shortlist best);

}  // namespace tilingcalc
