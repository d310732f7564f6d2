// The tilings that may be chosen for a problem. They break no rule beyond the warnings that the request forces, and
// they have the form that it asks for.
#pragma once

#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/rules/smallest.hpp"

namespace tilingcalc {

// Which lists of candidates the chooser goes through.
enum class Lists : uint8_t {
  usual,     // Short lists, in which every tiling keeps the first three conventions.
  fallback,  // Long lists, for a problem that the usual ones do not serve.
  wide,      // The same long lists, with no price on any candidate.
  // The slow reference, with no prices either. It lists each per-core size that is a multiple of 16 or the smallest for
  // its number of blocks, and each base block, order and window. A buffer is doubled whenever it fits, since that never
  // costs more, and the MX factors share out what is left of L1.
  exhaustive,
};

struct Space {
  const Problem& problem;
  const Rates& rates;
  // The smallest legal tiling shows which odd sizes the request forces.
  const Tiling& smallest;
  Breaks allowed;
  Lists lists = Lists::usual;
  // In the typical form, a cyclic block is one base block, and the outer product has two base blocks to pair.
  bool typical = true;
  Conventions conventions = conventions_of(problem);
  // Pieces of an axis gain nothing from starting at multiples of a larger power of two than this.
  PerAxis<int64_t> grain{{row_grain(rates, Axis::m), row_grain(rates, Axis::n), row_grain(rates, Axis::k)}};
  mutable int64_t listed = 0;

  bool has_long_lists() const { return lists != Lists::usual; }
  bool has_prices() const { return lists == Lists::usual || lists == Lists::fallback; }
  bool is_exhaustive() const { return lists == Lists::exhaustive; }
  // Counts the work of an exhaustive search, and throws InputError when it would take more than some seconds.
  void count_listed(int64_t candidates) const;
  bool forces(std::string_view warning) const;
  // Whether blocks may outnumber the cores.
  bool has_many_blocks() const;
  // Whether the rule `ub-trans` limits the windows and the base block of C.
  bool converts_within_ub() const;

  // Fills in the derived fields, and asks the rules.
  bool admits(Tiling& tiling) const;
  // False when the rules refuse every tiling that shares these fields.
  bool may_admit(const Tiling& tiling, FieldSet fields) const;
};

inline constexpr FieldSet kGridFields{Field::usedCoreNum, Field::singleCoreM, Field::singleCoreN, Field::singleCoreK};
inline constexpr FieldSet kGridAndBaseFields{Field::usedCoreNum, Field::singleCoreM, Field::singleCoreN,
                                             Field::singleCoreK, Field::baseM,       Field::baseN,
                                             Field::baseK};

// Both ends belong to the range.
struct SizeRange {
  int64_t least = 1, most = 0;

  bool empty() const { return least > most; }
  bool holds(int64_t size) const { return size >= least && size <= most; }
};

// The base sizes that the user's limits, the schedule and the form leave for a core's `single`. None is larger than
// it takes to cover that, unless a limit says so.
SizeRange base_range(const Space& space, Axis axis, int64_t single);

// The least stepM or stepN that the schedule allows, given the base blocks along that axis. It is 0 if none will do.
int64_t least_step(const Space& space, Side side, Side outer, int64_t count);

// The iterateOrder values that `traverse` leaves.
inline SizeRange order_range(const Problem& problem) {
  return {problem.traverse == Traverse::n ? 1 : 0, problem.traverse == Traverse::m ? 0 : 1};
}

}  // namespace tilingcalc
