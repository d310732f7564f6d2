// The conventional ways to cut a problem between cores, the most promising first.
#pragma once

#include <optional>
#include <vector>

#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/search/space.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"

namespace tilingcalc {

struct Grid {
  PerAxis<int64_t> single{};
  int64_t cores = 1;
  Cost bound = 0;  // by its sizes alone
};

class GridQueue {
 public:
  GridQueue(const Space& space, const Conventions& conventions);

  // A grid not given before whose bound is below `goal`, which must never rise. Nothing when there is none left.
  std::optional<Grid> next_below(Cost goal);

 private:
  struct AxisCut {
    int64_t single = 0, parts = 1;
    int64_t size = 0;        // of the first part: a pin may exceed the axis
    int64_t least_base = 1;  // that the schedule and the distribution allow
  };
  struct Entry {
    Cost bound = 0;
    const AxisCut *m = nullptr, *n = nullptr, *k = nullptr;
  };

  void list_cuts(const Conventions& conventions, Axis axis);
  void list_group_heights();
  void list_finest_grids();
  void list_coarser_grids(Cost goal);
  Entry entry_of(const AxisCut& m, const AxisCut& n, const AxisCut& k) const;
  Grid grid_of(const Entry& entry) const;
  bool fits_l0c(const AxisCut& m, const AxisCut& n) const;

  const Space& space_;
  const SizeBound bound_;
  const bool has_many_blocks_;
  PerAxis<std::vector<AxisCut>> cuts_;  // smallest first
  std::vector<Entry> waiting_;          // the best last
  int64_t given_ = 0;
};

}  // namespace tilingcalc
