#include "tilingcalc/matmul/review/explain/work.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tilingcalc/matmul/model/traffic.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/problem/storage.hpp"

namespace tilingcalc {
namespace {

// With more items than this, tails no longer change the balance in its first digits.
constexpr double kMostItemsDealt = 1 << 16;

double volume(const PerAxis<int64_t>& size) { return 1.0 * size[Axis::m] * size[Axis::n] * size[Axis::k]; }

double whole_volume(const Problem& problem) {
  return volume({{rows_computed(problem), problem.size[Axis::n], problem.size[Axis::k]}}) * problem.batch;
}

WorkItem grouped_item(const Problem& problem, const Tiling& tiling, const std::vector<GroupRow>& groups,
                      int64_t number) {
  WorkItem item;
  for (; item.matrix + 1 < std::ssize(groups) && number >= groups[item.matrix].blocks; ++item.matrix)
    number -= groups[item.matrix].blocks;
  const GroupRow& group = groups[item.matrix];
  const int64_t height = as_dealt(problem, tiling).singleCoreM, across = blocks_along(problem, tiling, Axis::n);
  item.index = {{number / across, number % across, 0}};
  item.start = {{group.first_row + item.index[Axis::m] * height, item.index[Axis::n] * tiling.singleCoreN, 0}};
  item.size = {{std::clamp<int64_t>(group.first_row + group.rows - item.start[Axis::m], 1, height),
                std::min<int64_t>(tiling.singleCoreN, problem.size[Axis::n] - item.start[Axis::n]),
                problem.size[Axis::k]}};
  return item;
}

WorkItem work_item(const Problem& problem, const Tiling& tiling, const std::vector<GroupRow>& groups, int64_t number) {
  if (problem.is_grouped()) return grouped_item(problem, tiling, groups, number);
  WorkItem item;
  for (const Axis axis : kAxes) {
    const int64_t blocks = blocks_along(problem, tiling, axis), single = tiling.single(axis);
    item.index[axis] = number % blocks;
    item.start[axis] = item.index[axis] * single;
    item.size[axis] = std::min(single, problem.size[axis] - item.start[axis]);
    number /= blocks;
  }
  item.matrix = number * matrices_at_once(problem, tiling);
  item.matrices = std::min(matrices_at_once(problem, tiling), problem.batch - item.matrix);
  return item;
}

double item_count(const Problem& problem, const Tiling& tiling) {
  PerAxis<int64_t> blocks{};
  for (const Axis axis : kAxes) blocks[axis] = blocks_along(problem, tiling, axis);
  return volume(blocks) * ceil_div(problem.batch, matrices_at_once(problem, tiling));
}

int64_t busy_cores(const Tiling& tiling, double items) {
  return static_cast<int64_t>(std::min<double>(tiling.usedCoreNum, items));
}

double busiest_volume(const Problem& problem, const Tiling& tiling, double items) {
  if (items > kMostItemsDealt) return whole_volume(problem) / items * std::ceil(items / tiling.usedCoreNum);
  std::vector<double> dealt(busy_cores(tiling, items));
  const std::vector<GroupRow> groups = group_table(problem, tiling);
  for (int64_t number = 0; number < static_cast<int64_t>(items); ++number) {
    const WorkItem item = work_item(problem, tiling, groups, number);
    dealt[number % tiling.usedCoreNum] += volume(item.size) * item.matrices;
  }
  return *std::ranges::max_element(dealt);
}

// The length of an axis when each of its base blocks is padded.
int64_t padded_length(const Problem& problem, const Tiling& tiling, Axis axis) {
  if (axis == Axis::m && problem.is_grouped())
    return kFractal * row_blocks(problem.group_rows, as_dealt(problem, tiling).singleCoreM).fractals;
  const int64_t unit = axis == Axis::k ? problem.input[Side::a].c0 : kFractal;
  const int64_t base = tiling.base(axis), single = tiling.single(axis), size = problem.size[axis];
  const auto padded = [&](int64_t block) { return block / base * round_up(base, unit) + round_up(block % base, unit); };
  return size / single * padded(single) + padded(size % single);
}

// A sparse B is half of its elements, each with two bits of index.
double stored_bytes(const Problem& problem, Side side) {
  const Operand& operand = problem.input[side];
  const double bits = problem.sparse && side == Side::b ? (operand.bits + 2) / 2.0 : operand.bits;
  return bits / 8 * elements_read(problem, side) * matrices_read(problem, side);
}

int64_t row_alignment(const Problem& problem, const Tiling& tiling, Side side) {
  const Operand& operand = problem.input[side];
  if (rates_of(problem).input[side].stream.pitch_bits == 0) return kFastAlignment;
  const Axis inner = inner_axis(problem, side);
  const int64_t step = operand.k_inner ? tiling.step_k(side) : tiling.step(side);
  const int64_t copied = tiling.base(inner) * (problem.kernel_template == Template::mdl ? step : 1);
  int64_t stride = operand.pitch();
  if (tiling.single(inner) < problem.size[inner]) stride = std::gcd(stride, tiling.single(inner));
  if (copied < std::min(tiling.single(inner), problem.size[inner])) stride = std::gcd(stride, copied);
  return std::gcd(bytes_of(stride, operand.bits), kFastAlignment);
}

}  // namespace

int64_t core_of(const Problem& problem, const Tiling& tiling, const PerAxis<int64_t>& index) {
  int64_t core = 0;
  for (const Axis axis : {Axis::k, Axis::n, Axis::m}) {
    core = (core * blocks_along(problem, tiling, axis) + index[axis]) % tiling.usedCoreNum;
  }
  return core;
}

Work work_of(const Problem& problem, const Tiling& tiling) {
  Work work{.items = item_count(problem, tiling)};
  work.busy_cores = busy_cores(tiling, work.items);
  work.idle_cores = std::max<int64_t>(0, problem.cores - work.busy_cores);
  work.balance =
      whole_volume(problem) / (work.busy_cores + work.idle_cores) / busiest_volume(problem, tiling, work.items);

  PerAxis<int64_t> padded{};
  for (const Axis axis : kAxes) {
    work.blocks[axis] = blocks_along(problem, tiling, axis);
    padded[axis] = padded_length(problem, tiling, axis);
  }
  work.padding = 1 - whole_volume(problem) / problem.batch / volume(padded);

  work.loaded_bytes = traffic_of(problem, tiling).to_l1;
  for (const Side side : kSides) {
    work.row_alignment[side] = row_alignment(problem, tiling, side);
    work.loads[side] = work.loaded_bytes[side] / stored_bytes(problem, side);
  }
  return work;
}

std::vector<GroupRow> group_table(const Problem& problem, const Tiling& tiling) {
  std::vector<GroupRow> groups;
  GroupRow next;
  for (const int64_t rows : problem.group_rows) {
    next.rows = rows;
    next.blocks = ceil_div(rows, as_dealt(problem, tiling).singleCoreM) * blocks_along(problem, tiling, Axis::n);
    next.padding = rows == 0 ? 0 : 1 - static_cast<double>(rows) / static_cast<double>(round_up(rows, kFractal));
    groups.push_back(next);
    next.first_row += rows;
    next.first_core = (next.first_core + next.blocks) % tiling.usedCoreNum;
  }
  return groups;
}

std::vector<CoreRow> core_rows(const Problem& problem, const Tiling& tiling) {
  const double items = item_count(problem, tiling);
  // Other layouts interleave their matrices, so offsets there are within one.
  const bool matrices_follow = problem.batch_layout == BatchLayout::normal || problem.is_grouped();
  const auto offset = [&](const Storage& storage, int64_t matrix, int64_t first, int64_t second) {
    return sum(product(matrices_follow ? matrix : 0, storage.elements()), storage.offset(first, second));
  };

  const std::vector<GroupRow> groups = group_table(problem, tiling);
  std::vector<CoreRow> rows(std::min(busy_cores(tiling, items), problem.chip->cores_in(problem.mode)));
  for (int64_t core = 0; core < std::ssize(rows); ++core) {
    CoreRow& row = rows[core];
    row = {core, std::ceil((items - core) / tiling.usedCoreNum), work_item(problem, tiling, groups, core)};
    const PerAxis<int64_t>& start = row.first.start;
    for (const Axis axis : kAxes) row.base_tail[axis] = (row.first.size[axis] - 1) % tiling.base(axis) + 1;
    for (const Side side : kSides) {
      row.input_offset[side] = offset(storage_of(problem.input[side]), matrix_of(problem, side, row.first.matrix),
                                      start[axis_of(side)], start[Axis::k]);
    }
    row.c_offset =
        offset(storage_of_c(problem), problem.is_grouped() ? 0 : row.first.matrix, start[Axis::m], start[Axis::n]);
    if (problem.bias.on) row.bias_offset = start[Axis::n];
  }
  return rows;
}

}  // namespace tilingcalc
