// The best tilings found so far, and so what a part of the space must promise to be worth a visit.
//
// Tilings are ranked by score: the model's cost, plus a handicap of about 0.1% for each departure from what the
// vendor recommends. Equal scores are told apart by the fields, so the order is total.
#pragma once

#include <vector>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/model/time_scale.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Handicaps, margins and tolerances are in 1024ths.
constexpr Cost raised(Cost cost, int64_t points) { return cost + (cost >> 10) * points; }

// For cutting M or N inside a fractal, for a base block other than 128 x 256, and for single L0 buffers.
int64_t grid_handicap(const Problem& problem, const PerAxis<int64_t>& single);
constexpr int64_t block_handicap(int64_t base_m, int64_t base_n) { return base_m == 128 && base_n == 256 ? 0 : 1; }
inline constexpr int64_t kRaggedHandicap = 2, kSingleBufferHandicap = 1;

// What two tilings must differ in for both to be listed.
enum class Variety : uint8_t {
  blocks,   // the number of blocks along an axis, baseM or baseN
  windows,  // any of those, baseK or a step
};

bool are_alike(const Problem& problem, Variety variety, const Tiling& one, const Tiling& another);

struct Scored {
  Cost score = 0, cost = 0;
  Tiling tiling;
};

class Shortlist {
 public:
  Shortlist(const Problem& problem, size_t places, Variety variety = Variety::blocks)
      : problem_(problem), places_(places), variety_(variety) {}

  // No score above this gets a place.
  Cost bar() const { return bar_; }
  size_t places() const { return places_; }
  void offer(const Scored& offered);
  // Best first.
  const std::vector<Scored>& entries() const { return entries_; }

 private:
  const Problem& problem_;
  size_t places_;
  Variety variety_;
  Cost bar_ = kSaturated;
  std::vector<Scored> entries_;
};

}  // namespace tilingcalc
