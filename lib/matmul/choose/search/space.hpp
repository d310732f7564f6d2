// The tilings that a search may choose from: those that break no rule beyond the warnings which the request forces,
// and that have the form which it asks for. The chooser, the wide search and the exhaustive one share this definition.
#pragma once

#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/rules/smallest.hpp"

namespace tilingcalc {

struct Space {
  const Problem& problem;
  const Rates& rates;
  // The smallest legal tiling. It shows which odd sizes the request forces.
  const Tiling& seed;
  Breaks allowed;
  // A cyclic block is one base block, and the outer product has two base blocks to pair.
  bool typical = true;

  // Whether blocks may outnumber the cores.
  bool has_many_blocks() const;
  bool forces(std::string_view warning) const;

  // Both fill in the derived fields. The second judges the grid and the base block alone.
  bool admits(Tiling& tiling) const;
  bool admits_blocks(Tiling tiling) const;
};

// Inclusive.
struct SizeRange {
  int64_t least = 1, most = 0;

  bool empty() const { return least > most; }
};

// The base sizes that the user's limits, the schedule and the form leave for a core's `single`. None is larger than
// it takes to cover that, unless a limit says so.
SizeRange base_range(const Space& space, Axis axis, int64_t single);

// The least stepM or stepN that the schedule allows, given the base blocks along that axis. 0 if none will do.
int64_t least_step(const Space& space, Side side, Side outer, int64_t count);

// Whether `ub-trans` limits the windows and the base block of C.
inline bool converts_within_ub(const Space& space) {
  const Profile& chip = *space.problem.chip;
  return chip.matmul.converts_nd_in_ub && !chip.has_fixpipe && !space.forces("ub-trans");
}

// The iterateOrder values that `traverse` leaves.
inline SizeRange order_range(const Problem& problem) {
  return {problem.traverse == Traverse::n ? 1 : 0, problem.traverse == Traverse::m ? 0 : 1};
}

}  // namespace tilingcalc
