#include "tilingcalc/matmul/review/trial_values.hpp"

#include <algorithm>
#include <cstdlib>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

using Values = std::vector<int64_t>;

// Every multiple up to this many units, and doublings from there.
constexpr int64_t kDenseUnits = 32;

Values ladder(int64_t unit, int64_t most) {
  Values values;
  for (int64_t value = unit; value < most; value += value < kDenseUnits * unit ? unit : value) values.push_back(value);
  values.push_back(most);
  return values;
}

Values with_neighbours(Values values, int64_t present, int64_t unit, const SizeLimits& limits) {
  values.insert(values.end(), {round_down(present, unit), round_up(present, unit), limits.pin});
  if (limits.least > 1) values.push_back(round_up(limits.least, unit));
  if (limits.most < limits::kMaxSize) values.push_back(round_down(limits.most, unit));
  return values;
}

Values single_values(const Problem& problem, const Tiling& tiling, Axis axis) {
  const int64_t unit = cut_step(problem, axis), size = problem.size[axis];
  Values values{size};
  if (axis != Axis::k || problem.split_k) {
    for (const int64_t parts : ladder(1, problem.cores)) values.push_back(round_up(ceil_div(size, parts), unit));
  }
  return with_neighbours(values, tiling.single(axis), unit, problem.single[axis]);
}

Values base_values(const Problem& problem, const Tiling& tiling, Axis axis) {
  const int64_t unit = base_step(problem, axis);
  return with_neighbours(ladder(unit, round_down(kMaxMmadSize, unit)), tiling.base(axis), unit, problem.base[axis]);
}

// `tiling` is positive throughout.
Values values_for(const Problem& problem, Tiling tiling, Field field) {
  for (const Axis axis : kAxes) {
    if (field == kSingleFields[axis]) return single_values(problem, tiling, axis);
    if (field == kBaseFields[axis]) return base_values(problem, tiling, axis);
  }
  for (const Side side : kSides) {
    const SideFields& fields = kSideFields[side];
    const int64_t window = tiling.step(side) * tiling.step_k(side);
    if (field == fields.step) return ladder(1, ceil_div(tiling.single(side), tiling.base(side)));
    if (field == fields.step_k) return ladder(1, k_blocks(tiling));
    if (field == fields.depth) return {window, 2 * window};
  }
  switch (field) {
    case Field::usedCoreNum: return {cores_for(problem, tiling), problem.cores};
    case Field::dbL0A:
    case Field::dbL0B:
    case Field::dbL0C: return {1, 2};
    case Field::iterateOrder: return {0, 1};
    case Field::BatchNum: return problem.is_batched() ? ladder(1, problem.batch) : Values{0};
    default:
      tiling.mxTypePara = 0;
      derive_fields(problem, tiling);
      return {tiling[field]};
  }
}

}  // namespace

std::vector<int32_t> trial_values(const Problem& problem, const Tiling& tiling, Field field) {
  Tiling positive;
  for (const Field each : kFields) positive[each] = std::max(1, tiling[each]);
  const bool may_be_zero = !kChosenFields.contains(field) || field == Field::iterateOrder;
  const int64_t present = tiling[field];

  std::vector<int32_t> values;
  for (const int64_t value : values_for(problem, positive, field)) {
    if (value != present && value <= INT32_MAX && (value > 0 || may_be_zero)) values.push_back(narrow(value));
  }
  std::ranges::sort(values, {}, [&](int32_t value) { return std::pair(std::abs(value - present), value); });
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace tilingcalc
