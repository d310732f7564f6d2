#include "tilingcalc/matmul/model/rates.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"

namespace tilingcalc {
namespace {

// Shares are counted in these parts of the whole.
constexpr int64_t kWhole = 1024;

TimeScale scale_for(const Problem& problem) {
  constexpr int kUnscaledVolumeBits = 36;
  int bits = static_cast<int>(std::bit_width(static_cast<uint64_t>(problem.batch)));
  for (const int64_t size : problem.size) bits += static_cast<int>(std::bit_width(static_cast<uint64_t>(size)));
  return {std::max(0, bits - kUnscaledVolumeBits)};
}

Ticks per_byte(const Profile& chip, int64_t gbps) { return kCycle * chip.clock_mhz / (gbps * 1000); }
Ticks from_ns(const Profile& chip, int64_t ns) { return kCycle * chip.clock_mhz / 1000 * ns; }

// One matrix of the batch, and how many there are.
struct Matrices {
  int64_t count = 0, elements = 0, bits = 0;

  int64_t bytes_each() const { return bytes_of(elements, bits); }
  Cost at(const TimeScale& scale, Ticks byte) const { return scale(count, elements, byte * bits / 8); }
};

// The share of a working set that L2 cannot keep.
int64_t spilled(const Profile& chip, int64_t bytes) {
  const int64_t kept = chip.l2_size * chip.timing.l2_usable_percent / 100;
  return bytes <= kept ? 0 : kWhole - kept * kWhole / bytes;
}

// The vendor's grouped and per-token kernels read a weight past L2 when its rows are one block high. The share of B
// read so fades over the second block, so that one more row never makes a product faster.
int64_t read_past_l2(const Problem& problem, int64_t groups) {
  constexpr int64_t kUsualBlockRows = 128;
  if (!problem.is_grouped() && (!problem.vector.per_token || problem.chip->matmul.fixpipe_reaches_ub)) return 0;
  const int64_t one_block = groups * kUsualBlockRows;
  return kWhole - std::clamp<int64_t>(rows_computed(problem) - one_block, 0, one_block) * kWhole / one_block;
}

// Bytes moved for each byte of the dense matrix: a sparse B is half and its indices, and MX adds its scales.
int64_t stored_share(const Problem& problem, Side side) {
  if (problem.sparse && side == Side::b) return kWhole * 5 / 8;
  return problem.mx ? kWhole + kWhole * 8 / (kMxGroup * problem.input[side].bits) : kWhole;
}

InputRates input_rates(const Problem& problem, Side side, int64_t k_unit, Ticks l2_byte) {
  const Timing& timing = problem.chip->timing;
  const Operand& operand = problem.input[side];
  const int64_t share = stored_share(problem, side);
  const Ticks cycle = kCycle * share / kWhole;
  const bool whole_lines = operand.format == Format::nz || operand.format == Format::vector ||
                           operand.position != Position::gm || is_rewritten_as_nz(problem, side);
  const int64_t l0_rate = side == Side::a ? timing.l0a_bytes_per_cycle : timing.l0b_bytes_per_cycle;
  const int64_t l0_bits = (operand.format == Format::vector ? 1 : kFractal) * k_unit * operand.bits;
  const int64_t misaligned_rate = std::min(timing.read_misaligned_bytes_per_cycle, timing.read_bytes_per_cycle);
  const bool may_be_one_run = whole_lines || operand.pitch() * operand.bits <= kShortRowBits;
  const Ticks line_byte = cycle * timing.read_line_millicycles / (1000 * kLineBytes);
  return {.stream = {.moves = operand.position != Position::tscm,
                     .bits = operand.bits,
                     .pitch_bits = whole_lines ? 0 : operand.pitch() * operand.bits,
                     .alignment = timing.read_alignment,
                     .latency = kCycle * timing.read_latency_cycles,
                     .line_byte = may_be_one_run ? 0 : line_byte,
                     .byte = cycle / timing.read_bytes_per_cycle,
                     .l2_byte = l2_byte * share / kWhole,
                     .worst_slowdown = 64 * timing.read_bytes_per_cycle / misaligned_rate - 64,
                     .piece_line_byte = line_byte},
          .k_inner = operand.k_inner,
          .l0_fractal = cycle * l0_bits * 100 / (8 * l0_rate * timing.l0_rate_percent),
          .l1_elements = problem.capacity[Buffer::l1] * 8 * kWhole / (operand.bits * std::min(share, kWhole)) + 1};
}

Stream output_stream(const Problem& problem, int64_t bits, Ticks l2_byte) {
  const Timing& timing = problem.chip->timing;
  const Output& c = problem.c;
  int64_t pitch_bits = problem.input[c.format == Format::column_major ? Side::a : Side::b].org * bits;
  if (c.format == Format::nd_align) pitch_bits = round_up(pitch_bits, 8 * kBlockBytes);
  return {.moves = c.position != Position::co1,
          .bits = bits,
          .pitch_bits = c.format == Format::nz || c.position != Position::gm || problem.vector.on ? 0 : pitch_bits,
          .alignment = timing.write_alignment,
          .latency = kCycle * timing.write_latency_cycles,
          .line_byte = kCycle * timing.write_line_millicycles / (1000 * kLineBytes),
          .byte = kCycle / timing.write_bytes_per_cycle,
          .misaligned_byte = kCycle / std::min(timing.write_misaligned_bytes_per_cycle, timing.write_bytes_per_cycle),
          .l2_byte = l2_byte};
}

Ticks cube_fractal(const Problem& problem, int64_t k_unit) {
  if (problem.input[Side::a].dtype == Dtype::float32 && !problem.hf32) {
    return kCycle * k_unit / problem.chip->timing.fp32_k_per_cycle;
  }
  return problem.sparse ? kCycle / 2 : kCycle;
}

// The shortest kernels that were timed take less than the fixed time that long ones show. So start-up is taken to
// grow with the size of the matrices, from a floor towards its full value.
Ticks startup_ticks(const Profile& chip, int64_t bytes) {
  const Timing& timing = chip.timing;
  const int64_t saved = timing.startup_ns * timing.half_startup_kib / (timing.half_startup_kib + bytes / 1024 + 1);
  return from_ns(chip, std::max(timing.startup_ns - saved, std::min(timing.least_startup_ns, timing.startup_ns)));
}

// Adds what depends on the sizes of the matrices in global memory: start-up, L2 misses, conversion to NZ, and the
// second phase of split-K.
void add_memory_costs(const Problem& problem, Rates& rates) {
  const Profile& chip = *problem.chip;
  const Ticks l2_byte = rates.partial_c.l2_byte;
  const Ticks miss_byte = std::max<Ticks>(0, per_byte(chip, chip.timing.hbm_gbps) - l2_byte);
  const Matrices c{problem.c.position == Position::gm ? problem.batch : 0,
                   rows_computed(problem) * problem.size[Axis::n],
                   problem.vector.on ? bits_of(problem.vector.dtype) : problem.c.bits};
  SidePair<Matrices> inputs;
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    inputs[side] = {operand.position == Position::gm ? matrices_read(problem, side) : 0, elements_read(problem, side),
                    operand.bits};
  }
  // One group's product has its share of A and C.
  const int64_t groups = problem.is_grouped() ? std::max<int64_t>(1, inputs[Side::b].count) : 1;
  int64_t one_product = 0, everything = 0;
  for (const auto& [matrices, shares] : {std::pair{inputs[Side::a], groups}, {inputs[Side::b], 1}, {c, groups}}) {
    if (matrices.count != 0) one_product = sum(one_product, matrices.bytes_each() / shares);
    everything = sum(everything, product(matrices.bytes_each(), matrices.count));
  }
  rates.startup += rates.scale(1, 1, startup_ticks(chip, everything));
  const int64_t overflow = spilled(chip, everything), later = spilled(chip, one_product);
  const int64_t first = problem.l2 == L2State::cold ? kWhole : overflow;

  for (const Side side : kSides) {
    const Ticks byte = miss_byte * stored_share(problem, side) / kWhole;
    const int64_t bypassed = side == Side::b ? read_past_l2(problem, groups) : 0;
    rates.input[side].stream.first_miss = inputs[side].at(rates.scale, byte * std::max(first, bypassed) / kWhole);
    rates.input[side].stream.later_miss = inputs[side].at(rates.scale, byte * later / kWhole);
    if (is_rewritten_as_nz(problem, side)) {
      rates.startup += inputs[side].at(rates.scale, per_byte(chip, chip.timing.conversion_gbps));
    }
  }
  const Ticks spill_byte = miss_byte * overflow / kWhole;
  rates.c.first_miss = rates.partial_c.first_miss = c.at(rates.scale, spill_byte);

  // Atomic: C is zeroed, and each part's addition reads it. Deterministic: each part is read, and C written.
  const Matrices part{c.count, c.elements, rates.partial_c.bits};
  rates.reduction = rates.scale(1, 1, from_ns(chip, chip.timing.barrier_ns)) + c.at(rates.scale, l2_byte + spill_byte);
  rates.reduction_per_part = part.at(rates.scale, l2_byte + spill_byte);
}

// The vector cores start too, and the cubes wait for them. An expanded weight reaches the cubes through L2, so
// device memory delivers it only once, as it is stored.
void add_weight_only_costs(const Problem& problem, Rates& rates) {
  const Profile& chip = *problem.chip;
  const Timing& timing = chip.timing;
  rates.startup += rates.scale(1, 1, from_ns(chip, timing.mix_startup_ns + timing.barrier_ns));
  if (!problem.expands_weight()) return;
  const Matrices weights{matrices_read(problem, Side::b), elements_read(problem, Side::b),
                         stored_bits(problem, Side::b)};
  const bool is_cold = problem.l2 == L2State::cold || spilled(chip, product(weights.count, weights.bytes_each())) != 0;
  rates.stored_weights = weights.at(rates.scale, per_byte(chip, is_cold ? timing.hbm_gbps : timing.l2_gbps));
  rates.expansion = rates.scale(weights.count, weights.elements,
                                kCycle * timing.expand_millicycles / (1000 * chip.cores_per_cube(Mode::mix)));
  rates.vector_block = kCycle * timing.vector_block_cycles;
  Stream& b = rates.input[Side::b].stream;
  b.first_miss = b.first_miss / b.bits * weights.bits;
  b.later_miss = 0;
}

}  // namespace

// Rows of up to half a line need only be whole 32-byte blocks.
bool is_rewritten_as_nz(const Problem& problem, Side side) {
  const Operand& operand = problem.input[side];
  const Timing& timing = problem.chip->timing;
  const int64_t pitch_bits = operand.pitch() * operand.bits;
  const int64_t tolerated = pitch_bits <= kShortRowBits ? kBlockBytes : kLineBytes / 4;
  return problem.nd2nz && timing.conversion_gbps != 0 && operand.position == Position::gm &&
         operand.format == Format::nd && pitch_bits % (8 * std::min(tolerated, timing.read_alignment)) != 0;
}

Rates rates_of(const Problem& problem) {
  const Profile& chip = *problem.chip;
  const Timing& timing = chip.timing;
  const Ticks l2_byte = per_byte(chip, timing.l2_gbps);
  const int64_t k_unit = std::min(problem.input[Side::a].c0, problem.input[Side::b].c0);
  const int64_t column_vectors = (problem.bias.on && problem.bias.position != Position::tscm ? 1 : 0) +
                                 (problem.dequant == Dequant::tensor ? 1 : 0);
  const bool has_messages = chip.counts_vector_cores(problem.mode);
  const TimeScale scale = scale_for(problem);
  Rates rates{
      .scale = scale,
      .size = problem.size,
      .batch = problem.batch,
      .chip_cores = std::max<int64_t>(1, chip.cores_in(problem.mode)),
      .cores_per_cube = chip.cores_per_cube(problem.mode),
      .norm = problem.kernel_template == Template::norm,
      .mx = problem.mx,
      .two_c_blocks = problem.schedule == Schedule::outer,
      .input = {{input_rates(problem, Side::a, k_unit, l2_byte), input_rates(problem, Side::b, k_unit, l2_byte)}},
      .c = output_stream(problem, problem.c.bits, l2_byte),
      .partial_c = output_stream(problem, problem.deterministic ? 8 * kAccumulatorBytes : problem.c.bits, l2_byte),
      .c_rows_along_n = problem.c.format != Format::column_major,
      .write_stall_percent = timing.write_stall_percent,
      .column_vectors = column_vectors * kCycle * timing.read_latency_cycles,
      .k_unit = k_unit,
      .cube_fractal = cube_fractal(problem, k_unit),
      .mmad = kCycle * timing.mmad_cycles,
      .l0_latency = kCycle * timing.l0_latency_cycles,
      .scalar_mmad = kCycle * timing.scalar_mmad_cycles,
      .scalar_copy = kCycle * timing.scalar_copy_cycles,
      .scalar_block = kCycle * timing.scalar_block_cycles,
      .startup = scale(1, 1, from_ns(chip, has_messages ? timing.mix_startup_ns : 0)),
      .core_launch = scale(1, 1, from_ns(chip, timing.core_launch_ns)),
      .one_l0c_buffer = problem.kernel_template == Template::norm && !problem.mx,
      .one_scale_slot = problem.dequant == Dequant::tensor,
      .l0c_fractals = std::max<int64_t>(1, problem.capacity[Buffer::l0c] / (kFractal * kFractal * kAccumulatorBytes))};
  rates.shared_byte = per_byte(chip, timing.shared_read_gbps);
  rates.group_rows = problem.group_rows;
  if (problem.vector.on) {
    rates.vector_block = kCycle * timing.vector_block_cycles;
    rates.vector_element =
        std::max<Ticks>(1, kCycle * timing.vector_element_millicycles / (chip.matmul.fixpipe_reaches_ub ? 2000 : 1000));
    if (chip.matmul.fixpipe_reaches_ub)
      rates.c.l2_byte = rates.c.l2_byte * bits_of(problem.vector.dtype) / problem.c.bits;
  }
  add_memory_costs(problem, rates);
  if (problem.weight_only) add_weight_only_costs(problem, rates);
  return rates;
}

int64_t row_grain(const Rates& rates, Axis axis) {
  // Pieces of a row cannot be better aligned than its pitch. Along K, a window still pays for whole lines.
  const auto grain = [&](const Stream& stream) -> int64_t {
    if (!stream.moves || stream.pitch_bits == 0) return 1;
    const int64_t strides = (axis == Axis::k ? 0 : stream.pitch_bits) | 8 * kLineBytes;
    return (strides & -strides) / (stream.bits & -stream.bits);
  };
  int64_t largest = 1;
  if (axis == (rates.c_rows_along_n ? Axis::n : Axis::m))
    largest = std::max({largest, grain(rates.c), grain(rates.partial_c)});
  for (const Side side : kSides) {
    const InputRates& input = rates.input[side];
    if (axis == (input.k_inner ? Axis::k : axis_of(side))) largest = std::max(largest, grain(input.stream));
  }
  return largest;
}

double microseconds(const Problem& problem, const Rates& rates, Cost cost) {
  return std::ldexp(static_cast<double>(cost), rates.scale.shift) /
         static_cast<double>(kCycle * problem.chip->clock_mhz);
}

}  // namespace tilingcalc
