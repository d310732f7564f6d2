#include "tilingcalc/matmul/explain/work.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/model/traffic.hpp"
#include "tilingcalc/matmul/storage.hpp"

namespace tilingcalc {
namespace {

// With more items than this, tails no longer change the balance in its first digits.
constexpr double kMostItemsDealt = 1 << 16;

double volume(const PerAxis<int64_t>& size) { return 1.0 * size[Axis::m] * size[Axis::n] * size[Axis::k]; }

double item_count(const Problem& problem, const Tiling& tiling) {
  PerAxis<int64_t> blocks{};
  for (const Axis axis : kAxes) blocks[axis] = blocks_along(problem, tiling, axis);
  return volume(blocks) * problem.batch;
}

int64_t busy_cores(const Tiling& tiling, double items) {
  return static_cast<int64_t>(std::min<double>(tiling.usedCoreNum, items));
}

double busiest_volume(const Problem& problem, const Tiling& tiling, double items) {
  if (items > kMostItemsDealt)
    return volume(problem.size) * problem.batch / items * std::ceil(items / tiling.usedCoreNum);
  std::vector<double> dealt(busy_cores(tiling, items));
  for (int64_t number = 0; number < static_cast<int64_t>(items); ++number) {
    dealt[number % tiling.usedCoreNum] += volume(work_item(problem, tiling, number).size);
  }
  return *std::ranges::max_element(dealt);
}

// The length of an axis when each of its base blocks is padded.
int64_t padded_length(const Problem& problem, const Tiling& tiling, Axis axis) {
  const int64_t unit = axis == Axis::k ? problem.input[Side::a].c0 : kFractal;
  const int64_t base = tiling.base(axis), single = tiling.single(axis), size = problem.size[axis];
  const auto padded = [&](int64_t block) { return block / base * round_up(base, unit) + round_up(block % base, unit); };
  return size / single * padded(single) + padded(size % single);
}

// With nothing else in global memory, the one count that does not saturate is this input's.
double loaded_bytes(Problem problem, const Tiling& tiling, Side side) {
  if (problem.input[side].position == Position::tscm) return 0;
  problem.input[side].position = Position::gm;
  problem.input[other(side)].position = Position::tscm;
  problem.c.position = Position::co1;
  return traffic_of(problem, tiling).gm_bytes;
}

// A sparse B is half of its elements, each with two bits of index.
double stored_bytes(const Problem& problem, Side side) {
  const Operand& operand = problem.input[side];
  const double bits = problem.sparse && side == Side::b ? (operand.bits + 2) / 2.0 : operand.bits;
  return bits / 8 * problem.extent(side) * problem.size[Axis::k] * operand.batch;
}

bool moves_whole_lines(const Problem& problem, Side side) {
  return rates_of(problem).input[side].stream.pitch_bits == 0;
}

int64_t row_alignment(const Problem& problem, const Tiling& tiling, Side side) {
  const Operand& operand = problem.input[side];
  if (moves_whole_lines(problem, side)) return kFastAlignment;
  const Axis inner = operand.k_inner ? Axis::k : axis_of(side);
  const int64_t step = operand.k_inner ? tiling.step_k(side) : tiling.step(side);
  const int64_t copied = tiling.base(inner) * (problem.kernel_template == Template::mdl ? step : 1);
  int64_t stride = operand.pitch();
  if (tiling.single(inner) < problem.size[inner]) stride = std::gcd(stride, tiling.single(inner));
  if (copied < std::min(tiling.single(inner), problem.size[inner])) stride = std::gcd(stride, copied);
  return std::gcd(bytes_of(stride, operand.bits), kFastAlignment);
}

}  // namespace

WorkItem work_item(const Problem& problem, const Tiling& tiling, int64_t number) {
  WorkItem item;
  for (const Axis axis : kAxes) {
    const int64_t blocks = blocks_along(problem, tiling, axis), single = tiling.single(axis);
    item.index[axis] = number % blocks;
    item.size[axis] = std::min(single, problem.size[axis] - item.index[axis] * single);
    number /= blocks;
  }
  item.matrix = number;
  return item;
}

int64_t core_of(const Problem& problem, const Tiling& tiling, const PerAxis<int64_t>& index) {
  int64_t core = 0;
  for (const Axis axis : {Axis::k, Axis::n, Axis::m}) {
    core = (core * blocks_along(problem, tiling, axis) + index[axis]) % tiling.usedCoreNum;
  }
  return core;
}

bool is_rewritten_as_nz(const Problem& problem, Side side) {
  const Operand& operand = problem.input[side];
  return operand.format == Format::nd && operand.position == Position::gm && moves_whole_lines(problem, side);
}

Work work_of(const Problem& problem, const Tiling& tiling) {
  Work work{.items = item_count(problem, tiling)};
  work.busy_cores = busy_cores(tiling, work.items);
  work.idle_cores = std::max<int64_t>(0, problem.cores - work.busy_cores);
  work.balance = volume(problem.size) * problem.batch / (work.busy_cores + work.idle_cores) /
                 busiest_volume(problem, tiling, work.items);

  PerAxis<int64_t> padded{};
  for (const Axis axis : kAxes) {
    work.blocks[axis] = blocks_along(problem, tiling, axis);
    padded[axis] = padded_length(problem, tiling, axis);
  }
  work.padding = 1 - volume(problem.size) / volume(padded);

  for (const Side side : kSides) {
    work.row_alignment[side] = row_alignment(problem, tiling, side);
    work.loaded_bytes[side] = loaded_bytes(problem, tiling, side);
    work.loads[side] = work.loaded_bytes[side] / stored_bytes(problem, side);
  }
  return work;
}

std::vector<CoreRow> core_rows(const Problem& problem, const Tiling& tiling) {
  const double items = item_count(problem, tiling);
  // Other layouts interleave their matrices, so offsets there are within one.
  const bool matrices_follow = problem.batch_layout == BatchLayout::normal;
  const auto offset = [&](const Storage& storage, int64_t matrix, int64_t first, int64_t second) {
    return sum(product(matrices_follow ? matrix : 0, storage.elements()), storage.offset(first, second));
  };

  std::vector<CoreRow> rows(std::min(busy_cores(tiling, items), problem.chip->cores_in(problem.mode)));
  for (int64_t core = 0; core < std::ssize(rows); ++core) {
    CoreRow& row = rows[core];
    row = {core, std::ceil((items - core) / tiling.usedCoreNum), work_item(problem, tiling, core)};
    PerAxis<int64_t> start{};
    for (const Axis axis : kAxes) {
      start[axis] = row.first.index[axis] * tiling.single(axis);
      row.base_tail[axis] = (row.first.size[axis] - 1) % tiling.base(axis) + 1;
    }
    for (const Side side : kSides) {
      row.input_offset[side] = offset(storage_of(problem.input[side]), matrix_of(problem, side, row.first.matrix),
                                      start[axis_of(side)], start[Axis::k]);
    }
    row.c_offset = offset(storage_of_c(problem), row.first.matrix, start[Axis::m], start[Axis::n]);
    if (problem.bias.on) row.bias_offset = start[Axis::n];
  }
  return rows;
}

}  // namespace tilingcalc
