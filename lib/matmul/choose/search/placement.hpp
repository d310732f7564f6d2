// One base block, with its baseK, about to be given its place in L1. This holds what MDL's windows (mdl_windows.cpp)
// and Norm's caches (norm_caches.cpp) both need: what fits, what it costs, and the way to the shortlist.
#pragma once

#include "tilingcalc/matmul/choose/search/descent.hpp"

namespace tilingcalc {

// What an operand takes of L1.
struct L1Demand {
  int64_t block = 0, scales = 0;  // for each base block
  int64_t held = 0;               // whatever its window: all of it in TSCM, or all of a batch

  int64_t bytes(const Window& window) const {
    return std::max(held, window.depth * block) + window.depth * scales * window.per_scale_copy;
  }
  int64_t most_depth(int64_t room) const {
    if (room < held) return 0;
    const int64_t depth = room / std::max<int64_t>(1, block + scales);
    return scales == 0 ? depth : std::min(depth, (room - held) / scales);
  }
};

class Placement {
 public:
  Placement(Descent& its_descent, const GridChoice& its_grid, const BlockChoice& its_block);

  // False when this baseK promises nothing, whatever the windows.
  bool set_depth(int64_t units, int32_t l0_buffers);

  bool promises(Cost bound) const { return descent.promises(raised(bound, handicap_)); }
  Cost total(const Feed& one, const Feed& another) const { return total_cost(grid.cost, cost, compute_, one, another); }
  Feed feed(Side side, const Window& window, int64_t other_step, Side outer);
  // The best that might become of a feed if it gave up its second buffer for larger windows.
  Feed with_one_buffer(const Feed& feed) const;

  // `most`, or less where a copy, or its conversion in UB, would be too large.
  int64_t most_step_k(Side side, int64_t most);
  int64_t most_step(Side side, int64_t step_k, int64_t most);
  // MX: lets one copy of scales serve as many windows as fit `spare` more bytes.
  void spread_scales(Side side, Window& window, int64_t spare) const;

  void offer(Side outer, Side first, const Window& one, const Window& another, Cost total);

  Descent& descent;
  const GridChoice& grid;
  const BlockChoice& block;
  const BlockCost cost;
  Tiling tiling;
  SidePair<int64_t> count{};  // base blocks along M and N
  int64_t k_blocks = 1;
  int64_t room = 0;  // of L1, for the two operands
  SidePair<L1Demand> demand{};
  Cost least_offered = kSaturated;

 private:
  void set_window(Side side, const Window& window);
  int64_t convertible(Side side, Window window, int64_t Window::*size);

  const bool converts_;
  int64_t handicap_ = 0;
  ComputeCost compute_;
};

void try_mdl_windows(Placement& placement);
void try_norm_caches(Placement& placement);

}  // namespace tilingcalc
