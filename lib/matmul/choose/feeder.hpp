// Completes a grid and a base block of C: baseK, the buffers of L0, the order, and the windows of L1.
#pragma once

#include "tilingcalc/matmul/choose/base_blocks.hpp"
#include "tilingcalc/matmul/model/cost.hpp"

namespace tilingcalc {

// What L1 holds of an operand. A strip is one base block along its M or N by all of the core's K.
enum class Hold : uint8_t { window, short_window, strips, everything };

// The outer operand's windows make the kernel's outermost loop.
struct Feeding {
  Side outer;
  Hold of_outer, of_inner;
};

class Feeder {
 public:
  Feeder(const Space& space, const Conventions& conventions, const Grid& grid, const GridCost& cut,
         const BaseBlock& block);

  // False when no conventional baseK goes with the block. Nothing else may then be called.
  bool fits() const { return tiling.baseK != 0; }
  // Of any feeding whose loads take at least `feeds`.
  Cost least_cost(Cost feeds) const { return tilingcalc::least_cost(cut_, block_, compute_, feeds); }
  // The ways to feed the block that may pay: stream both operands, keep one, or keep both.
  FewOf<Feeding, 12> feedings();
  // Sets the order and the windows. False when they do not fit, or do not differ from an earlier feeding's.
  bool feed(const Feeding& feeding);
  Cost cost();
  // Of the last feeding that was costed, had its windows been as short as can be.
  Cost least_when_shorter() const { return least_when_shorter_; }

  // Its chosen fields only.
  Tiling tiling;

 private:
  // What an operand takes of L1.
  struct Slots {
    int64_t bytes = 0, scale_bytes = 0;  // for each base block; the first includes the second
    int64_t count = 1;                   // strips in the core's part
    int64_t most = 0;                    // base blocks in one copy
  };

  void choose_base_k();
  void measure_l1();
  bool fits_ub(Side side, int64_t blocks) const;
  bool keep(Side side, Side outer, int64_t strips, int64_t spared);
  bool stream(SidePair<bool> streams, Hold hold);
  void spread_scales();
  int64_t buffers_wanted(Side side, int64_t strips) const;

  const Space& space_;
  const Problem& problem_;
  const Conventions& conventions_;
  const GridCost& cut_;
  BlockCost block_;
  ComputeCost compute_;
  SidePair<Slots> slots_{};
  int64_t room_ = 0;  // of L1, for both operands' windows
  int64_t k_blocks_ = 1;
  // In base blocks along K: what a streamed window is a multiple of, and what it is best a multiple of.
  int64_t least_step_k_ = 1, aligned_step_k_ = 1;

  SidePair<Window> windows_{};
  int64_t left_ = 0;  // of the room, as the windows are placed
  Cost least_when_shorter_ = 0;
  int64_t streamed_ = 0;  // stepKa or stepKb, the smaller, when both operands stream through whole windows
};

}  // namespace tilingcalc
