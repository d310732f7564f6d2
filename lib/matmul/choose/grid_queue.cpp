#include "tilingcalc/matmul/choose/grid_queue.hpp"

#include <numeric>
#include <tuple>

#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {

GridQueue::GridQueue(const Space& space, const Conventions& conventions)
    : space_(space), bound_(space.rates), has_many_blocks_(space.has_many_blocks()) {
  for (const Axis axis : kAxes) {
    axis == Axis::m&& space.problem.is_grouped() ? list_group_heights() : list_cuts(conventions, axis);
  }
  waiting_.reserve(31);
  list_finest_grids();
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
  if (limits.pin != 0 || (axis == Axis::k && !problem.split_k))
    return add(single_for(problem, axis, 1, cut_step(problem, axis)));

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

// Up to the height that takes the largest group in one block.
void GridQueue::list_group_heights() {
  const std::vector<int32_t>& group_rows = space_.problem.group_rows;
  const SizeRange bases = base_range(space_, Axis::m, 1);
  const int64_t largest = std::min<int64_t>(std::ranges::max(group_rows), kMaxMmadSize);
  for (int64_t height = round_up(bases.least, kFractal); !base_range(space_, Axis::m, height).empty();
       height += std::max(kFractal, power_of_two_in(height) / 8)) {
    const RowBlocks blocks = row_blocks(group_rows, height);
    // The bound may count on the whole fractals of the average block.
    const int64_t average = blocks.rows / blocks.count,
                  sure = average < kFractal ? average : round_down(average, kFractal);
    cuts_[Axis::m].push_back({height, blocks.count, sure, height});
    if (height >= largest) break;
  }
}

GridQueue::Entry GridQueue::entry_of(const AxisCut& m, const AxisCut& n, const AxisCut& k) const {
  const int64_t blocks = product(m.parts, n.parts, k.parts), items = product(blocks, space_.problem.batch);
  const int64_t cores = cores_for(space_.problem, blocks);
  return {bound_.least_cost({{m.size, n.size, k.size}}, items, std::min(items, cores)), &m, &n, &k};
}

// For each cut of M and of K, the finest cut of N that the cores allow.
void GridQueue::list_finest_grids() {
  const int64_t most_blocks = has_many_blocks_ ? kSaturated : space_.problem.cores;
  const std::vector<AxisCut>& n_cuts = cuts_[Axis::n];
  for (const AxisCut& k : cuts_[Axis::k]) {
    auto n = n_cuts.end();
    for (const AxisCut& m : cuts_[Axis::m]) {
      const int64_t most_parts = most_blocks / k.parts / m.parts;
      while (n != n_cuts.begin() && std::prev(n)->parts <= most_parts) --n;
      if (n != n_cuts.end() && fits_l0c(m, *n)) waiting_.push_back(entry_of(m, *n, k));
    }
  }
}

// The other cuts of N that go with each of those, until one block alone would take too long.
void GridQueue::list_coarser_grids(Cost goal) {
  const AxisCut* const end = cuts_[Axis::n].data() + cuts_[Axis::n].size();
  for (size_t i = 0, finest = waiting_.size(); i < finest; ++i) {
    const AxisCut &m = *waiting_[i].m, &k = *waiting_[i].k;
    for (const AxisCut* n = waiting_[i].n + 1; n != end && fits_l0c(m, *n); ++n) {
      if (bound_.least_cost({{m.size, n->size, k.size}}, 1, 1) >= goal) break;
      if (const Entry entry = entry_of(m, *n, k); entry.bound < goal) waiting_.push_back(entry);
    }
  }
}

// The best of the finest grids goes first, so that its tiling sets the goal before all the others are listed.
std::optional<Grid> GridQueue::next_below(Cost goal) {
  const auto is_worse = [](const Entry& one, const Entry& another) {
    return std::tie(another.bound, one.k, one.n, one.m) < std::tie(one.bound, another.k, another.n, another.m);
  };
  if (waiting_.empty()) return std::nullopt;
  if (++given_ == 1) {
    std::swap(waiting_.front(), *std::ranges::max_element(waiting_, is_worse));
    return grid_of(waiting_.front());
  }
  if (given_ == 2) {
    list_coarser_grids(goal);
    waiting_.front().bound = kSaturated;
    std::erase_if(waiting_, [&](const Entry& entry) { return entry.bound >= goal; });
    std::ranges::sort(waiting_, is_worse);
  }
  if (waiting_.empty() || waiting_.back().bound >= goal) return std::nullopt;
  const Entry next = waiting_.back();
  waiting_.pop_back();
  return grid_of(next);
}

Grid GridQueue::grid_of(const Entry& entry) const {
  const auto& [bound, m, n, k] = entry;
  return {{{m->single, n->single, k->single}}, cores_for(space_.problem, product(m->parts, n->parts, k->parts)), bound};
}

bool GridQueue::fits_l0c(const AxisCut& m, const AxisCut& n) const {
  return m.least_base * n.least_base <= space_.problem.capacity[Buffer::l0c] / kAccumulatorBytes;
}

}  // namespace tilingcalc
