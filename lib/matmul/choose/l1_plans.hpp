// The chooser's last list: the ways to feed a base block through L1.
//
// A *strip* of an operand is one base block along its M or N by all of the core's K. An operand is either *kept*, so
// that its window in L1 holds whole strips, or *streamed*, so that its window holds part of one. The windows of the
// *outer* operand make the kernel's outermost loop.
#pragma once

#include <vector>

#include "tilingcalc/matmul/choose/prices.hpp"
#include "tilingcalc/matmul/choose/space.hpp"
#include "tilingcalc/matmul/model/reuse.hpp"

namespace tilingcalc {

// Sets an operand's steps, its depth, and its MX factor along K.
void set_window(const Problem& problem, Side side, const Window& window, Tiling& tiling);

struct L1Plan {
  Side outer = Side::b;
  SidePair<Window> windows{};
  Price price = 0;

  void apply(const Problem& problem, Tiling& tiling) const {
    tiling.iterateOrder = outer == outer_side(0) ? 0 : 1;
    for (const Side side : kSides) set_window(problem, side, windows[side], tiling);
  }
};

// For a tiling that lacks only its order and windows. Each core computes `rounds` blocks, one after another.
std::vector<L1Plan> l1_plans(const Space& space, const Tiling& tiling, int64_t rounds);

// What the bias and the column scales of the tiling's base block leave of L1.
int64_t l1_room_for_inputs(const Problem& problem, Tiling tiling);

// Whether a chip that converts its inputs in UB has room to do so for a window of so many base blocks of an operand.
bool fits_ub(const Space& space, const Tiling& tiling, int64_t base_k, Side side, int64_t blocks);

}  // namespace tilingcalc
