#include "tilingcalc/matmul/problem/footprint.hpp"

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kDequantScaleBytes = 8;

// Units are powers of two for every type that a matmul takes, but others' requests may name any type.
int64_t padded(int64_t size, int64_t unit) {
  return (unit & (unit - 1)) == 0 ? (size + unit - 1) & -unit : round_up(size, unit);
}

int64_t dense_block_bytes(const Operand& operand, int64_t extent, int64_t k) {
  const int64_t padded_extent =
      operand.format == Format::vector ? 1 : padded(extent, operand.k_inner ? kFractal : operand.square);
  return bytes_of(product(padded_extent, padded(k, operand.k_inner ? operand.c0 : operand.square)), operand.bits);
}

int64_t core_block_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  return l1_block_bytes(problem, side, tiling.single(side), tiling.singleCoreK);
}

int64_t l0_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  return product(l0_block_bytes(problem, side, tiling.base(side), tiling.baseK), tiling.db_l0(side));
}

// The base blocks of an operand that the kernel allocates, which is not always its depth.
int64_t l1_slots(const Problem& problem, const Tiling& tiling, Side side) {
  if (problem.schedule == Schedule::nbuffer33 && side == Side::a) {
    return product(ceil_div(tiling.singleCoreM, tiling.baseM), k_blocks(tiling));
  }
  if (!problem.chip->matmul.takes_any_depth || problem.kernel_template != Template::mdl) return tiling.depth(side);
  const int64_t window = tiling.step(side) * tiling.step_k(side);
  return product(window, tiling.depth(side) / std::max<int64_t>(1, window) % 2 == 1 ? 1 : 2);
}

int64_t l1_slot_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  const auto bytes = problem.input[side].format == Format::vector ? l0_slot_bytes : l1_block_bytes;
  return bytes(problem, side, tiling.base(side), tiling.baseK);
}

int64_t allocated_operand_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  const Operand& operand = problem.input[side];
  if (batch_num_of(problem, tiling) != 0) return l1_batch_bytes(problem, tiling, side);
  if (operand.position == Position::tscm) return core_block_bytes(problem, tiling, side);
  // A device gives a 16-bit VECTOR its one row only.
  return product(operand.bits == 16 ? l1_block_bytes(problem, side, tiling.base(side), tiling.baseK)
                                    : l1_slot_bytes(problem, tiling, side),
                 l1_slots(problem, tiling, side));
}

// Norm ignores the factors.
int64_t allocated_scale_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  if (!problem.mx || problem.kernel_template == Template::mdl) return l1_scale_bytes(problem, tiling, side);
  Tiling unfactored = tiling;
  unfactored.mxTypePara = 0;
  return l1_scale_bytes(problem, unfactored, side);
}

// What converting one copy of an input takes of UB.
int64_t input_workspace_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  const Operand& operand = problem.input[side];
  const Widths columns = copied_widths(problem, tiling, side, operand.k_inner);
  const int64_t rows = copied_widths(problem, tiling, side, !operand.k_inner)[0];
  int64_t bytes = 0;
  if (operand.format == Format::nd &&
      first_width(columns, [&](int64_t width) { return width % operand.c0 != 0; }) != 0) {
    // The ragged end of each row is padded there, eight rows at a time.
    bytes = kBlockBytes * round_up(rows, 8);
  }
  if (side == Side::a || operand.bits != 8 || operand.k_inner || !problem.chip->matmul.transposes_b_in_ub) return bytes;
  bytes = std::max(bytes, product(2, round_up(rows, operand.c0), round_up(columns[0], operand.c0)));
  if (operand.format != Format::nd || problem.kernel_template != Template::mdl) return bytes;
  // MDL's own check of the workspace mixes A's step with B's.
  return std::max(bytes, product(2, tiling.baseK, tiling.stepKa, tiling.baseN, tiling.stepN));
}

// A vector core works through a base block in strips of rows: two coming in, one in float32, and two going out.
template <typename Take>
void for_each_vector_buffer(const Problem& problem, const Tiling& tiling, const Take& take) {
  constexpr int64_t kStripElements = 4096;
  const bool holds_block = problem.chip->matmul.fixpipe_reaches_ub;
  const int64_t rows = holds_block ? ceil_div(tiling.baseM, 2) : tiling.baseM;
  const int64_t strip = std::clamp<int64_t>(kStripElements / tiling.baseN, 1, rows) * tiling.baseN;
  if (holds_block) take("half a block of C", product(rows, tiling.baseN, kAccumulatorBytes));
  take("strips of C",
       strip * kAccumulatorBytes * (holds_block ? 1 : 3) + 2 * bytes_of(strip, bits_of(problem.vector.dtype)));
  take("column scales", tiling.baseN * kAccumulatorBytes);
  if (problem.vector.per_token) take("row scales", rows * kAccumulatorBytes);
  if (problem.vector.bias) take("bias", tiling.baseN * kAccumulatorBytes);
}

// Calls take(name, bytes) for each thing that the kernel's caller puts in UB.
template <typename Take>
void for_each_ub_operand(const Problem& problem, const Tiling& tiling, const Take& take) {
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    if (operand.position == Position::vecout) take(name_of(side), core_block_bytes(problem, tiling, side));
    if (problem.mx && operand.scale_position == Position::vecout) {
      take(side == Side::a ? "A's scales" : "B's scales", scale_block_bytes(tiling.single(side), tiling.singleCoreK));
    }
  }
  if (problem.bias.on && problem.bias.position == Position::vecout)
    take("bias", bytes_of(tiling.singleCoreN, problem.bias.bits));
  if (problem.vector.on) for_each_vector_buffer(problem, tiling, take);
  // Without a fixpipe every C passes through UB, and shareUbSize counts it already.
  if (problem.c.position == Position::vecin && problem.chip->has_fixpipe) {
    take("C", bytes_of(product(tiling.baseM, tiling.baseN), problem.c.bits));
  }
}

template <typename Take>
void for_each_item(Buffer buffer, const Problem& problem, const Tiling& tiling, const Take& take) {
  switch (buffer) {
    case Buffer::l1:
      for (const Side side : kSides) {
        take(name_of(side), allocated_operand_bytes(problem, tiling, side));
        take(side == Side::a ? "A's scales" : "B's scales", allocated_scale_bytes(problem, tiling, side));
      }
      take("bias", l1_bias_bytes(problem, tiling));
      return take("dequantisation scales", l1_dequant_bytes(problem, tiling));
    case Buffer::l0a: return take("A", bytes_in(buffer, problem, tiling));
    case Buffer::l0b: return take("B", bytes_in(buffer, problem, tiling));
    case Buffer::l0c:
      return take("C", product(bytes_in(buffer, problem, tiling), problem.schedule == Schedule::outer ? 2 : 1));
    case Buffer::ub:
      for_each_ub_operand(problem, tiling, take);
      return take(problem.chip->has_fixpipe ? "shareUbSize" : "local workspace", bytes_in(buffer, problem, tiling));
    case Buffer::bt: return take("bias", bytes_in(buffer, problem, tiling));
  }
}

}  // namespace

MxFactors mx_factors(const Tiling& tiling, Side side) {
  const int shift = side == Side::a ? 0 : 8;
  return {(tiling.mxTypePara >> shift) & kMaxMxFactor, (tiling.mxTypePara >> (shift + 16)) & kMaxMxFactor};
}

int32_t mx_type_para(const SidePair<MxFactors>& factors) {
  const MxFactors &a = factors[Side::a], &b = factors[Side::b];
  return narrow(a.k | b.k << 8 | a.own << 16 | b.own << 24);
}

int64_t l0_block_bytes(const Problem& problem, Side side, int64_t extent, int64_t k) {
  const int64_t dense = dense_block_bytes(problem.input[side], extent, k);
  return problem.sparse && side == Side::b ? dense / 2 : dense;
}

int64_t l0_slot_bytes(const Problem& problem, Side side, int64_t extent, int64_t k) {
  const int64_t used = l0_block_bytes(problem, side, extent, k);
  return problem.input[side].format == Format::vector ? product(used, padded(extent, kFractal)) : used;
}

int64_t l1_block_bytes(const Problem& problem, Side side, int64_t extent, int64_t k) {
  const int64_t kept = l0_block_bytes(problem, side, extent, k);
  return problem.sparse && side == Side::b ? kept + kept / 4 : kept;
}

int64_t scale_block_bytes(int64_t extent, int64_t k) {
  return product(round_up(extent, kFractal), ceil_div(k, kMxGroup));
}

int64_t batch_num_of(const Problem& problem, const Tiling& tiling) {
  if (!problem.is_batched()) return 0;
  return tiling.BatchNum > 0 ? tiling.BatchNum : problem.batch_num;
}

bool runs_two_n_blocks(const Problem& problem, const Tiling& tiling) {
  return problem.schedule == Schedule::outer && tiling.iterateOrder == 0;
}

bool allocates_column_scales(const Problem& problem) {
  if (problem.dequant == Dequant::tensor || problem.c.bits == 8) return true;
  const Operand& a = problem.input[Side::a];
  return a.bits <= 8 && (is_integer(a.dtype) ? problem.c.bits == 16 : !problem.mx);
}

int64_t l1_operand_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  if (problem.input[side].position == Position::tscm) return core_block_bytes(problem, tiling, side);
  return product(l1_slot_bytes(problem, tiling, side), std::max(tiling.depth(side), l1_slots(problem, tiling, side)));
}

int64_t l1_scale_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  if (!problem.mx) return 0;
  if (problem.input[side].scale_position == Position::tscm)
    return scale_block_bytes(tiling.single(side), tiling.singleCoreK);
  const MxFactors factors = mx_factors(tiling, side);
  return product(scale_block_bytes(tiling.base(side), tiling.baseK), tiling.depth(side),
                 std::max<int64_t>(1, factors.k), std::max<int64_t>(1, factors.own));
}

int64_t l1_bias_bytes(const Problem& problem, const Tiling& tiling) {
  if (!problem.bias.on || !problem.chip->has_bias_table()) return 0;
  if (const int64_t matrices = batch_num_of(problem, tiling); matrices != 0) {
    return product(matrices, round_up(bytes_of(tiling.singleCoreN, problem.bias.bits), kBlockBytes));
  }
  const int64_t columns = int64_t{tiling.baseN} * (runs_two_n_blocks(problem, tiling) ? 2 : 1);
  return bytes_of(problem.bias.position == Position::tscm ? std::max<int64_t>(tiling.singleCoreN, columns) : columns,
                  problem.bias.bits);
}

int64_t l1_dequant_bytes(const Problem& problem, const Tiling& tiling) {
  return problem.chip->has_bias_table() && allocates_column_scales(problem) ? tiling.baseN * kDequantScaleBytes : 0;
}

int64_t l1_batch_bytes(const Problem& problem, const Tiling& tiling, Side side) {
  int64_t matrices = batch_num_of(problem, tiling);
  if (matrices == 0 && problem.is_batched() && problem.batch_layout != BatchLayout::normal) {
    matrices = problem.input[side].batch;
  }
  return matrices == 0 ? 0 : product(core_block_bytes(problem, tiling, side), matrices);
}

int64_t l1_batch_bytes(const Problem& problem, const Tiling& tiling) {
  if (!problem.is_batched()) return 0;
  const int64_t held = sum(l1_batch_bytes(problem, tiling, Side::a), l1_batch_bytes(problem, tiling, Side::b));
  return held == 0 ? 0
                   : sum(held, l1_bias_bytes(problem, tiling), l1_dequant_bytes(problem, tiling),
                         l1_scale_bytes(problem, tiling, Side::a), l1_scale_bytes(problem, tiling, Side::b));
}

int64_t l1_room(const Problem& problem) {
  return std::min(problem.capacity[Buffer::l1], problem.chip->l1_size - problem.chip->matmul.l1_guard_size);
}

int64_t local_workspace_bytes(const Problem& problem, const Tiling& tiling) {
  if (problem.chip->has_fixpipe) return 0;
  const bool has_ragged_rows = tiling.singleCoreN * problem.c.bits % (8 * kBlockBytes) != 0;
  const int64_t bytes =
      sum(problem.bias.on ? bytes_of(tiling.baseN, problem.bias.bits) : 0,
          bytes_of(product(tiling.baseM, tiling.baseN), problem.c.bits), has_ragged_rows ? kBlockBytes : 0,
          std::max(input_workspace_bytes(problem, tiling, Side::a), input_workspace_bytes(problem, tiling, Side::b)));
  if (problem.dequant != Dequant::tensor) return bytes;
  // The column scales lie behind the first transLength bytes.
  return std::max(bytes, std::max(0, tiling.transLength) + tiling.baseN * kDequantScaleBytes);
}

int64_t bytes_in(Buffer buffer, const Problem& problem, const Tiling& tiling) {
  switch (buffer) {
    case Buffer::l1:
      return sum(l1_operand_bytes(problem, tiling, Side::a), l1_operand_bytes(problem, tiling, Side::b),
                 l1_scale_bytes(problem, tiling, Side::a), l1_scale_bytes(problem, tiling, Side::b),
                 l1_bias_bytes(problem, tiling), l1_dequant_bytes(problem, tiling));
    case Buffer::l0a: return l0_bytes(problem, tiling, Side::a);
    case Buffer::l0b: return l0_bytes(problem, tiling, Side::b);
    case Buffer::l0c: return product(tiling.baseM, tiling.baseN, kAccumulatorBytes, tiling.dbL0C);
    case Buffer::ub: return std::max<int64_t>(tiling.shareUbSize, local_workspace_bytes(problem, tiling));
    case Buffer::bt: return problem.bias.on && problem.chip->has_bias_table() ? tiling.baseN * kAccumulatorBytes : 0;
  }
  return 0;
}

std::vector<BufferItem> items_in(Buffer buffer, const Problem& problem, const Tiling& tiling) {
  std::vector<BufferItem> items;
  for_each_item(buffer, problem, tiling, [&](const char* name, int64_t bytes) {
    if (bytes != 0) items.push_back({name, bytes});
  });
  return items;
}

int64_t allocated_in(Buffer buffer, const Problem& problem, const Tiling& tiling) {
  int64_t total = 0;
  for_each_item(buffer, problem, tiling, [&](const char* /*name*/, int64_t bytes) { total = sum(total, bytes); });
  return total;
}

BufferBytes buffer_use(const Problem& problem, const Tiling& tiling) {
  BufferBytes use{};
  for (const Buffer buffer : kBuffers) use[buffer] = allocated_in(buffer, problem, tiling);
  return use;
}

}  // namespace tilingcalc
