// The chooser's list of grids.
#include <algorithm>
#include <functional>
#include <numeric>

#include "tilingcalc/matmul/choose/ladder.hpp"
#include "tilingcalc/matmul/choose/lists.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// One way to cut one axis.
struct Cut {
  int64_t single = 0, parts = 1;
  // What the busiest core is sure to get. A pinned `single` may exceed the axis, and groups' blocks differ in height.
  int64_t sure_size = 0;
  int64_t least_base = 1;
  Price price = 0;
};

// Whether blocks may outnumber the cores.
bool has_many_blocks(const Space& space) {
  const Problem& problem = space.problem;
  return problem.is_cyclic() ||
         (space.allowed.warns_of("grid") && block_count(problem, space.smallest) > problem.cores);
}

// The step from a size that blocks may have when they outnumber the cores to the next one.
int64_t stride_at(const Space& space, Axis axis, int64_t size) {
  constexpr int64_t kLargestLikelyBlock = 512;
  if (space.is_exhaustive()) return kFractal;
  if (axis == Axis::k || size >= kLargestLikelyBlock) return size;
  return space.has_long_lists() ? kFractal : std::max<int64_t>(1, power_of_two_in(size) / 8);
}

// The per-core sizes worth trying along an axis, in any order and with repeats.
std::vector<int64_t> sizes_along(const Space& space, Axis axis) {
  const Problem& problem = space.problem;
  const SizeLimits& limits = problem.single[axis];
  const int64_t whole = problem.size[axis], step = cut_step(problem, axis);
  if (limits.pin != 0 || (axis == Axis::k && !problem.split_k)) return {single_for(problem, axis, 1, step)};

  std::vector<int64_t> sizes;
  sizes.reserve(64);
  if (whole <= limits.most) sizes.push_back(whole);
  const int64_t unit = std::lcm(step, space.conventions.cut[axis]), most = std::min(whole - 1, limits.most);
  const int64_t least = std::max(limits.least, ceil_div(whole, problem.cores));
  const Ladder ladder(whole, unit, std::max(space.grain[axis], space.conventions.row_cut[axis]));
  for (int64_t size = ladder.at_most(most); size >= least; size = ladder.at_most(size - 1)) sizes.push_back(size);
  if (limits.least > 1 && round_up(limits.least, unit) <= most) sizes.push_back(round_up(limits.least, unit));
  for (int64_t size = round_up(limits.least, unit);
       (has_many_blocks(space) || space.is_exhaustive()) && size <= most;) {
    sizes.push_back(size);
    size = round_up(size + stride_at(space, axis, size), unit);
  }
  if (!space.has_long_lists()) return sizes;
  sizes.push_back(space.smallest.single(axis));
  for (int64_t parts = 1; parts <= problem.cores; ++parts) {
    for (const int64_t each : {step, std::lcm(step, kFractal)}) sizes.push_back(single_for(problem, axis, parts, each));
  }
  return sizes;
}

// The cut with the fewest parts comes first.
std::vector<Cut> cuts_along(const Space& space, Axis axis) {
  std::vector<int64_t> sizes = sizes_along(space, axis);
  if (!std::ranges::is_sorted(sizes, std::greater())) std::ranges::sort(sizes, std::greater());
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  const int64_t whole = space.problem.size[axis];
  std::vector<Cut> cuts;
  cuts.reserve(sizes.size());
  for (const int64_t single : sizes) {
    const SizeRange bases = base_range(space, axis, single);
    const bool cuts_rows = single < whole && single % space.conventions.row_cut[axis] != 0;
    if (bases.empty()) continue;
    cuts.push_back(
        {single, ceil_div(whole, single), std::min(single, whole), bases.least, cuts_rows ? kRowCutPrice : 0});
  }
  return cuts;
}

// Groups are cut along M into blocks of one height, up to the height that takes the largest group whole.
std::vector<Cut> cuts_of_groups(const Space& space) {
  const std::vector<int32_t>& group_rows = space.problem.group_rows;
  const int64_t largest = std::min<int64_t>(std::ranges::max(group_rows), kMaxMmadSize);
  std::vector<Cut> cuts;
  for (int64_t height = round_up(base_range(space, Axis::m, 1).least, kFractal);
       !base_range(space, Axis::m, height).empty();
       height = round_up(height + stride_at(space, Axis::m, height), kFractal)) {
    const RowBlocks blocks = row_blocks(group_rows, height);
    const int64_t average = blocks.rows / blocks.count;
    cuts.push_back({height, blocks.count, average < kFractal ? average : round_down(average, kFractal), height});
    if (height >= largest) break;
  }
  return cuts;
}

// On small problems, tuning on a device picks a median of 2 cores for up to 8 KiB of A, B and C, and twice as many for
// each four times the bytes. Beyond 512 KiB it tells us nothing, and this gives 1.
int64_t tuned_cores(const Problem& problem) {
  const int64_t m = problem.size[Axis::m], n = problem.size[Axis::n], k = problem.size[Axis::k];
  const int64_t bytes = product(sum(bytes_of(m * k, problem.input[Side::a].bits),
                                    bytes_of(k * n, problem.input[Side::b].bits), bytes_of(m * n, problem.c.bits)),
                                problem.batch);
  for (int64_t cores = 2; cores <= 16; cores *= 2) {
    if (bytes <= 2048 * cores * cores) return std::min(cores, problem.cores);
  }
  return 1;
}

Price price_of_cores(const Space& space, int64_t cores, int64_t tuned, bool can_cut_c) {
  if (can_cut_c && cores < space.problem.cores && cores % space.rates.cores_per_cube != 0) {
    return cores == 1 ? kLoneVectorCorePrice : kIdleVectorCorePrice;
  }
  return cores < tuned ? narrow(kFewCoresPrice * (tuned - cores) / tuned) : 0;
}

}  // namespace

[[gnu::noinline]] GridQueue grids_of(const Space& space) {
  const Problem& problem = space.problem;
  const SizeBound bound(space.rates);
  const int64_t most_blocks = has_many_blocks(space) ? kSaturated : problem.cores, tuned = tuned_cores(problem);
  const int64_t most_c_elements = problem.capacity[Buffer::l0c] / kAccumulatorBytes;
  const std::vector<Cut> m_cuts = problem.is_grouped() ? cuts_of_groups(space) : cuts_along(space, Axis::m);
  const std::vector<Cut> n_cuts = cuts_along(space, Axis::n);
  // Splitting K is no way to give an idle vector core work, since each part would have all of C.
  const bool can_cut_c = m_cuts.size() > 1 || n_cuts.size() > 1;
  std::vector<Grid> grids;
  grids.reserve(256);
  for (const Cut& k : cuts_along(space, Axis::k)) {
    for (const Cut& m : m_cuts) {
      for (const Cut& n : n_cuts) {
        const int64_t blocks = product(m.parts, n.parts, k.parts);
        if (blocks > most_blocks) break;
        if (m.least_base * n.least_base > most_c_elements) continue;
        // A grid counts for more than a tiling, since it takes memory until the end.
        space.count_listed(25);
        const int64_t items = product(blocks, problem.batch), cores = cores_for(problem, blocks);
        const Price of_cuts = std::max({m.price, n.price, k.price});
        const Price price = space.has_prices() ? combined(of_cuts, price_of_cores(space, cores, tuned, can_cut_c)) : 0;
        const Cost least = bound.least_cost({{m.sure_size, n.sure_size, k.sure_size}}, items, std::min(items, cores));
        grids.push_back(
            {raised(least, price), {{narrow(m.single), narrow(n.single), narrow(k.single)}}, narrow(cores), price});
      }
    }
  }
  return GridQueue(std::greater<>(), std::move(grids));
}

}  // namespace tilingcalc
