// The few base blocks of C that are worth trying for a core's part: the recommended ones, and those that cut the part
// evenly and fill L0C once or twice.
#pragma once

#include "tilingcalc/matmul/choose/grid_queue.hpp"
#include "tilingcalc/matmul/problem/few_of.hpp"

namespace tilingcalc {

struct BaseBlock {
  int32_t m, n;
  int32_t handicap;
};

class BaseBlocks {
 public:
  // Three recommended blocks; and two widths of each side, each with one L0C buffer and with two.
  using List = FewOf<BaseBlock, 11>;

  BaseBlocks(const Space& space, const Conventions& conventions);

  // Distinct blocks: the recommended ones, and then the others if they are wanted.
  List of(const Grid& grid, bool wants_others) const;

 private:
  // What baseM or baseN must keep, whatever the grid.
  struct Limits {
    int64_t unit = 1;   // of a size that does not cover the core's part
    int64_t grain = 1;  // in units
    int64_t most = 0;
  };

  const Space& space_;
  SidePair<Limits> limits_{};
  int64_t area_ = 0;   // the most elements of C in one block
  int64_t width_ = 0;  // the power of two at or above the side of such a square
};

}  // namespace tilingcalc
