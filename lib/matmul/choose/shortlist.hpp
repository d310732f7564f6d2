// The best tilings found so far. Equal scores are told apart by the fields, so the order is total.
#pragma once

#include <vector>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/model/time_scale.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// What two tilings must differ in for both to be listed.
enum class Variety : uint8_t {
  blocks,   // the number of blocks along an axis, baseM or baseN
  windows,  // any of those, baseK or a step
};

bool are_alike(const Problem& problem, Variety variety, const Tiling& one, const Tiling& another);

struct Scored {
  // The cost is the model's estimate, and the score is that with the tiling's price.
  Cost score = 0, cost = 0;
  Tiling tiling;
};

class Shortlist {
 public:
  explicit Shortlist(const Problem& problem, size_t places = 1, Variety variety = Variety::blocks)
      : problem_(problem), places_(places), variety_(variety) {}

  // No score above this gets a place.
  Cost bar() const { return bar_; }
  void offer(const Scored& offered);
  // The best comes first.
  const std::vector<Scored>& entries() const { return entries_; }

 private:
  const Problem& problem_;
  size_t places_;
  Variety variety_;
  Cost bar_ = kSaturated;
  std::vector<Scored> entries_;
};

}  // namespace tilingcalc
