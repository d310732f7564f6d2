// The tilings that may be chosen for a problem. They break no rule beyond the warnings that the request forces, and
// they have the form that it asks for.
#pragma once

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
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
  void count_listed(int64_t candidates) const {
    constexpr int64_t kMostListed = 100'000'000;
    if (!is_exhaustive() || (listed += candidates) <= kMostListed) return;
    throw InputError("exhaustive: this request has too many tilings to try; pin a size, or leave the option out");
  }
  // Whether the rule `ub-trans` limits the windows and the base block of C.
  bool converts_within_ub() const {
    return problem.chip->matmul.converts_nd_in_ub && !problem.chip->has_fixpipe && !allowed.warns_of("ub-trans");
  }

  // Fills in the derived fields, and asks the rules.
  [[gnu::noinline]] bool admits(Tiling& tiling) const {
    derive_fields(problem, tiling);
    return tilingcalc::admits(problem, tiling, allowed);
  }
  // False when the rules refuse every tiling that shares these fields.
  [[gnu::noinline]] bool may_admit(const Tiling& tiling, FieldSet fields) const {
    return tilingcalc::admits(problem, tiling, allowed, fields);
  }
};

}  // namespace tilingcalc
