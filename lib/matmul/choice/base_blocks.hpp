// The few base blocks of C that are worth trying for a core's part: the recommended ones, and those that cut the part
// evenly and fill L0C once or twice.
#pragma once

#include "tilingcalc/matmul/choice/grid_queue.hpp"

namespace tilingcalc {

struct BaseBlock {
  int64_t m = 0, n = 0;
  int64_t handicap = 0;
};

class BaseBlocks {
 public:
  // Distinct blocks, the recommended ones first.
  class List {
   public:
    void add(int64_t m, int64_t n);
    const BaseBlock* begin() const { return blocks_.data(); }
    const BaseBlock* end() const { return blocks_.data() + count_; }

   private:
    std::array<BaseBlock, 11> blocks_;  // three recommended; two widths of each side, each with one buffer and two
    size_t count_ = 0;
  };

  BaseBlocks(const Space& space, const Conventions& conventions);

  List of(const Grid& grid) const;
  int64_t least_handicap(const Grid& grid) const;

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
