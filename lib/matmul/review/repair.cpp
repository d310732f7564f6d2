#include "tilingcalc/matmul/review/repair.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/review/edit.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"
#include "tilingcalc/matmul/rules/smallest.hpp"

namespace tilingcalc {
namespace {

using Way = std::vector<Edit>;
using Values = std::vector<int64_t>;

constexpr size_t kMostWays = 4;
// A ladder has every multiple up to this many units, and doublings from there.
constexpr int64_t kDenseUnits = 32;

Values ladder(int64_t unit, int64_t most) {
  Values values;
  for (int64_t value = unit; value < most; value += value < kDenseUnits * unit ? unit : value) values.push_back(value);
  values.push_back(most);
  return values;
}

// `tiling` is positive throughout.
Values values_for(const Problem& problem, Tiling tiling, Field field) {
  for (const Axis axis : kAxes) {
    if (field != kBaseFields[axis] && field != kSingleFields[axis]) continue;
    const int64_t unit = field == kBaseFields[axis] ? base_step(problem, axis) : cut_step(problem, axis);
    Values values;
    if (field == kBaseFields[axis]) {
      values = ladder(unit, round_down(kMaxMmadSize, unit));
      values.push_back(problem.base[axis].pin);
    } else {
      for (const int64_t parts : ladder(1, axis != Axis::k || problem.split_k ? problem.cores : 1))
        values.push_back(single_for(problem, axis, parts, unit));
    }
    values.insert(values.end(), {round_down(tiling[field], unit), round_up(tiling[field], unit)});
    return values;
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

// The values that a field's alignment, pins and neighbours allow, the closest to the present one first.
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

// The search for ways out of one rule.
class Repair {
 public:
  Repair(const Subject& subject, const Breaks& breaks, size_t rule) : s_(subject), breaks_(breaks), rule_(rule) {}

  void fill(Finding& finding) {
    for (const Change& change : request_changes()) finding.nearest.push_back({change});
    std::vector<Way> ways = ways_by_one_field();
    if (ways.empty() && finding.nearest.empty()) ways = way_by_borrowing();
    // An error is worth trading for a warning.
    if (ways.empty() && finding.severity == Severity::error) {
      breaks_.warnings.set();
      ways = ways_by_one_field();
    }
    std::ranges::stable_sort(ways, {}, [&](const Way& way) { return std::pair(way.size(), distance(way.front())); });
    for (const Way& way : ways) {
      if (finding.nearest.size() == kMostWays) break;
      std::vector<Change>& changes = finding.nearest.emplace_back();
      for (const Edit& edit : way) changes.push_back({std::string(name_of(edit.field)), std::to_string(edit.value)});
    }
    // Another template is another kernel, and so the last resort.
    std::stable_partition(finding.nearest.begin(), finding.nearest.end(),
                          [](const auto& changes) { return changes.front().name != "template"; });
    if (finding.severity == Severity::error) finding.message += dead_end_;
  }

 private:
  Breaks after(const Way& way) const {
    return breaks_of(s_.problem, edited(s_.problem, s_.tiling, s_.known, way), s_.known);
  }
  // A way out must leave a tiling that runs, so it mends the other errors too.
  bool mends(const Breaks& now) const {
    return now.errors.none() && !now.warnings[rule_] && (now.warnings & ~breaks_.all()).none();
  }

  // The factor by which the edit changes its field.
  double distance(const Edit& edit) const {
    const double from = std::max(1, s_.tiling[edit.field]), to = std::max(1, edit.value);
    return std::max(from / to, to / from);
  }

  // Often the tiling is right, and what was said or assumed of its kernel is not.
  std::vector<Change> request_changes() const {
    std::vector<Change> changes;
    for (const Change& change :
         {Change{"distribution", "cyclic"}, Change{"split_k", "1"}, Change{"mode", "mix"}, Change{"template", "norm"},
          Change{"l1_size", std::to_string(s_.problem.chip->l1_size - s_.problem.chip->matmul.l1_guard_size)}}) {
      try {
        const Problem problem = to_problem(changed(s_.request, {change}), s_.problem.chip);
        if (mends(breaks_of(problem, s_.tiling, s_.known))) changes.push_back(change);
      } catch (const InputError&) {
        continue;  // The chip has no such mode or room.
      }
    }
    return changes;
  }

  // A rule that lists no chosen field tests field by field, or tests one that follows from the blocks.
  bool reads(Field field) const {
    const FieldSet listed = tiling_rules()[rule_].needs | tiling_rules()[rule_].also_reads;
    return listed.contains(field) || (listed.bits & kChosenFields.bits) == 0;
  }

  // Pairs an edit with the field that must follow it: a window's depth, or the cores of a grid.
  Way with_partner(const Edit& edit) const {
    Tiling now = s_.tiling;
    now[edit.field] = edit.value;
    const auto usable = [&](FieldSet fields) { return s_.known.contains_all(fields) && in_range(s_.tiling, fields); };
    if (kGridFields.contains(edit.field) && edit.field != Field::usedCoreNum && usable(kGridFields)) {
      return {edit, {Field::usedCoreNum, narrow(cores_for(s_.problem, now))}};
    }
    for (const Side side : kSides) {
      const SideFields& fields = kSideFields[side];
      if (edit.field != fields.step && edit.field != fields.step_k) continue;
      if (!usable({fields.step, fields.step_k, fields.depth})) break;
      const int64_t window = s_.tiling.step(side) * s_.tiling.step_k(side), depth = s_.tiling.depth(side);
      if (depth % window != 0) break;
      return {edit, {fields.depth, narrow(product(depth / window, now.step(side), now.step_k(side)))}};
    }
    return {};
  }

  // The nearest value on one side of the present one.
  std::optional<Way> nearest_value(Field field, std::span<const int32_t> values, bool above) {
    for (const int32_t value : values) {
      if ((value > s_.tiling[field]) != above) continue;
      const Way alone{{field, value}};
      const Breaks now = after(alone);
      if (mends(now)) return alone;
      if (now.all()[rule_]) continue;
      if (Way both = with_partner(alone.front()); !both.empty() && mends(after(both))) return both;
      for (size_t other = 0; other < now.errors.size() && blocked_.empty(); ++other) {
        if (now.errors[other] && !breaks_.errors[other])
          blocked_ = fmt::format(" ({} {} would break {})", name_of(field), value, tiling_rules()[other].id);
      }
    }
    return std::nullopt;
  }

  std::vector<Way> ways_by_one_field() {
    std::vector<Way> ways;
    for (const Field field : kFields) {
      if (!s_.known.contains(field) || !reads(field)) continue;
      const std::vector<int32_t> values = trial_values(s_.problem, s_.tiling, field);
      const std::optional<Way> lower = nearest_value(field, values, false);
      blocked_.clear();
      const std::optional<Way> higher = nearest_value(field, values, true);
      if (lower) ways.push_back(*lower);
      if (higher) ways.push_back(*higher);
      if (lower && !higher && dead_end_.empty()) dead_end_ = blocked_;
    }
    return ways;
  }

  // Starts from our own tiling, gives back every field that can be, and moves the rest as near as they will go.
  std::vector<Way> way_by_borrowing() const {
    if (!s_.ours) return {};
    Way way;
    for (const Field field : kFields) {
      const int32_t value = s_.ours->tiling[field];
      if (s_.known.contains(field) && value != s_.tiling[field]) way.push_back({field, value});
    }
    way = fewest_changes(way, [&](const Way& some) { return mends(after(some)); });
    if (way.empty()) return {};
    for (Edit& edit : way) move_nearer(way, edit);
    return {way};
  }

  void move_nearer(const Way& way, Edit& edit) const {
    const int32_t borrowed = edit.value;
    Tiling around = edited(s_.problem, s_.tiling, s_.known, way);
    around[edit.field] = s_.tiling[edit.field];
    for (const int32_t value : trial_values(s_.problem, around, edit.field)) {
      edit.value = value;
      if (mends(after(way))) return;
    }
    edit.value = borrowed;
  }

  const Subject& s_;
  Breaks breaks_;
  size_t rule_;
  // Why the obvious larger value is not offered.
  std::string blocked_, dead_end_;
};

}  // namespace

void add_repairs(const Subject& subject, std::span<Finding> findings) {
  const Breaks breaks = breaks_of(subject.problem, subject.tiling, subject.known);
  for (size_t rule = 0, next = 0; next < findings.size(); ++rule) {
    if (breaks.all()[rule]) Repair(subject, breaks, rule).fill(findings[next++]);
  }
}

}  // namespace tilingcalc
