// Tilings for every M of a range, as a few formulas that a host can work out at run time. Each formula keeps one base
// block and its windows, and lets singleCoreM and usedCoreNum follow M.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

inline constexpr int64_t kMostValuesOfM = int64_t{1} << 20;

struct TilingFormula {
  // The fields that follow M are 0 here.
  Tiling fixed;
  // singleCoreM is M cut into `m_parts` and rounded up to `m_unit`, but at most M. With no parts it is `m_unit`.
  int64_t m_parts = 0, m_unit = 1;
  // usedCoreNum is this many for each block along M, and at most `most_cores`.
  int64_t cores_per_m_block = 1, most_cores = 1;
  // The operator's own workspace, in bytes.
  int64_t workspace_per_row = 0, workspace_per_core = 0, fixed_workspace = 0;
  // A weight-only layer's MSD kernel makes this many rows of each.
  int64_t terms = 1;
  uint64_t tiling_key = 0;

  auto operator<=>(const TilingFormula&) const = default;  // NOLINT(modernize-use-nullptr): as in Tiling
};

struct RangeOfM {
  int64_t first = 0, last = 0;
  TilingFormula formula;
};

struct DynamicM {
  Request request;  // without `m`
  ProfilePtr chip;
  int64_t last_m = 0;
  // More than 1 when a batch is folded into M.
  int64_t rows_per_m = 1;
  // The fields that echo the number of rows.
  std::vector<Field> row_fields;

  // In order, and with no gap. Empty when there is a `failure`.
  std::vector<RangeOfM> ranges;
  // The first M that has no tiling without a finding, and why.
  std::string failure;
  // The most by which a tiling's estimate exceeds that of its M's own, as a fraction.
  double worst_excess = 0;
  // How many values of M take a tiling that was measured.
  int64_t measured = 0;

  Problem problem_at(int64_t m) const;
  Tiling tiling_at(const TilingFormula& formula, int64_t m) const;
};

struct DynamicMOptions {
  int64_t first = 1, last = 1;
  // A fraction of each M's own estimate.
  double tolerance = 0.03;
  SearchOptions search;
};

// Tests the rules and the tolerance for each M. Throws InputError for a request that makes no sense.
DynamicM plan_dynamic_m(const Target& target, const Request& request, const DynamicMOptions& options);

}  // namespace tilingcalc
