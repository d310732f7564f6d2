// The chooser's first list: the grids, which are the ways to cut a problem between cores.
#pragma once

#include <optional>
#include <vector>

#include "tilingcalc/matmul/choose/prices.hpp"
#include "tilingcalc/matmul/choose/space.hpp"

namespace tilingcalc {

struct Grid {
  // No tiling on this grid has a lower score.
  Cost least_score = 0;
  PerAxis<int32_t> single{};
  int32_t cores = 1;
  Price price = 0;

  void apply(Tiling& tiling) const {
    tiling.usedCoreNum = cores;
    for (const Axis axis : kAxes) tiling[kSingleFields[axis]] = single[axis];
  }
};

class Grids {
 public:
  explicit Grids(const Space& space);

  // Takes out the grid with the lowest least_score. Few are ever taken, so the others are never sorted.
  std::optional<Grid> next();

 private:
  std::vector<Grid> heap_;
};

}  // namespace tilingcalc
