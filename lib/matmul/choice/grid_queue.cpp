#include "tilingcalc/matmul/choice/grid_queue.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"
#include "tilingcalc/matmul/search/ladder.hpp"

namespace tilingcalc {

GridQueue::GridQueue(const Space& space, const Conventions& conventions)
    : space_(space), has_many_blocks_(space.has_many_blocks()) {
  for (const Axis axis : kAxes) list_cuts(conventions, axis);
  waiting_.reserve(31);
}

// For each number of parts, the smallest size that gives it, and larger ones whose rows are better aligned.
void GridQueue::list_cuts(const Conventions& conventions, Axis axis) {
  const Problem& problem = space_.problem;
  const SizeLimits& limits = problem.single[axis];
  const int64_t whole = problem.size[axis];
  const bool is_base_bound = problem.is_cyclic() || problem.schedule != Schedule::inner;
  std::vector<AxisCut>& cuts = cuts_[axis];
  const auto add = [&](int64_t single) {
    const SizeRange bases = is_base_bound ? base_range(space_, axis, single) : SizeRange{1, 1};
    if (!bases.empty()) cuts.push_back({single, (whole - 1) / single + 1, std::min(single, whole), bases.least});
  };
  if (limits.pin != 0 || (axis == Axis::k && !problem.split_k)) return add(space_.seed.single(axis));

  cuts.reserve(31);
  const int64_t unit = std::lcm(cut_step(problem, axis), std::lcm(conventions.cut[axis], conventions.row_cut[axis]));
  const int64_t largest = std::min(whole - 1, limits.most) / unit;
  const int64_t one_for_each_core = ceil_div(std::max(limits.least, ceil_div(whole, problem.cores)), unit);
  if (has_many_blocks_) {
    // Eight sizes for each doubling, or along K two.
    for (int64_t units = ceil_div(limits.least, unit); units < one_for_each_core && units <= largest;
         units += std::max<int64_t>(1, power_of_two_in(units) / (axis == Axis::k ? 2 : 8))) {
      add(units * unit);
    }
  }
  const Ladder ladder{ceil_div(whole, unit), grain_in(unit, row_grain(space_.rates, axis))};
  for (int64_t units = one_for_each_core; units <= largest; units = ladder.above(units)) add(units * unit);
  if (whole <= limits.most) add(whole);
}

void GridQueue::list_grids(Cost goal, bool finest_only) {
  const Problem& problem = space_.problem;
  const int64_t most_blocks = has_many_blocks_ ? kSaturated : problem.cores;
  const int64_t most_area = problem.capacity[Buffer::l0c] / kAccumulatorBytes;
  const std::vector<AxisCut>& n_cuts = cuts_[Axis::n];
  for (const AxisCut& k : cuts_[Axis::k]) {
    auto finest = n_cuts.end();
    for (const AxisCut& m : cuts_[Axis::m]) {
      const int64_t most_parts = most_blocks / k.parts / m.parts;
      while (finest != n_cuts.begin() && std::prev(finest)->parts <= most_parts) --finest;
      for (auto n = finest; n != n_cuts.end() && m.least_base * n->least_base <= most_area; ++n) {
        const PerAxis<int64_t> size{{m.size, n->size, k.size}};
        const int64_t blocks = product(m.parts, n->parts, k.parts), items = product(blocks, problem.batch);
        const Cost bound = least_cost(space_.rates, size, items, std::min(items, cores_for(problem, blocks)));
        const bool was_first = first_ && first_->m == &m && first_->n == &*n && first_->k == &k;
        if (bound < goal && !was_first) waiting_.push_back({bound, &m, &*n, &k});
        if (finest_only || (bound >= goal && least_cost(space_.rates, size, 1, 1) >= goal)) break;
      }
    }
  }
}

// The best of the finest grids goes first, so that its tiling sets the goal before all the others are listed.
std::optional<Grid> GridQueue::next_below(Cost goal) {
  const auto is_worse = [](const Entry& one, const Entry& another) {
    return std::tie(another.bound, one.k, one.n, one.m) < std::tie(one.bound, another.k, another.n, another.m);
  };
  if (!first_) {
    list_grids(goal, true);
    if (waiting_.empty()) return std::nullopt;
    first_ = *std::ranges::max_element(waiting_, is_worse);
    waiting_.assign(1, *first_);
  } else if (!std::exchange(has_listed_all_, true)) {
    list_grids(goal, false);
    std::ranges::sort(waiting_, is_worse);
  }
  if (waiting_.empty() || waiting_.back().bound >= goal) return std::nullopt;
  const auto [bound, m, n, k] = waiting_.back();
  waiting_.pop_back();
  return Grid{{{m->single, n->single, k->single}}, cores_for(space_.problem, product(m->parts, n->parts, k->parts))};
}

}  // namespace tilingcalc
