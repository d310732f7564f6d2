// A problem and its chip's timing constants, reduced once to the unit costs that every tiling of it shares.
#pragma once

#include <span>

#include "tilingcalc/matmul/model/time_scale.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Global memory is served in lines of this size.
inline constexpr int64_t kLineBytes = 512;
// Rows this close together are read as one run of bytes, if each is taken whole.
inline constexpr int64_t kShortRowBits = 8 * kLineBytes / 2;

// How one matrix moves between global memory and a core, row by row.
struct Stream {
  bool moves = true;  // false for an input already in L1, and for a C that stays in L0C
  int64_t bits = 16;
  // The row pitch in bits, which limits how well rows are aligned; 0 when every copy is whole lines, as in NZ.
  int64_t pitch_bits = 0;
  int64_t alignment = 1;  // in bytes: rows that start off it move slower, the more so the further off
  Ticks latency = 0;
  // The prices of a byte: in a line that is touched, when it is moved, when it is written at the worst alignment, and
  // in L2's time, which all cores share.
  Ticks line_byte = 0, byte = 0, misaligned_byte = 0, l2_byte = 0;
  // What device memory adds to L2's time: for meeting the matrix once, and for each later sweep over it.
  Cost first_miss = 0, later_miss = 0;
  int64_t worst_slowdown = 0;  // what the worst alignment adds to the time of a row that is read, in 64ths
  // What a piece of a row that is read pays for each byte of its lines. `line_byte` is the least that any copy pays.
  Ticks piece_line_byte = 0;
};

struct InputRates {
  Stream stream;
  bool k_inner = false;
  Ticks l0_fractal = 0;     // L1 to L0, for 16 along its own axis by one unit of K
  int64_t l1_elements = 1;  // the most that L1 could hold of it
};

struct Rates {
  TimeScale scale;
  PerAxis<int64_t> size{};
  int64_t batch = 1, chip_cores = 1, cores_per_cube = 1;
  bool norm = false, mx = false;
  bool two_c_blocks = false;  // the outer product keeps two blocks in L0C, whatever dbL0C is

  SidePair<InputRates> input{};
  Stream c, partial_c;  // `partial_c` applies under split-K
  bool c_rows_along_n = true;
  int64_t write_stall_percent = 0;
  Ticks column_vectors = 0;  // the bias and dequantisation scales of one base block

  int64_t k_unit = 16;  // elements of K in 32 bytes
  Ticks cube_fractal = 0, mmad = 0, l0_latency = 0;
  Ticks scalar_mmad = 0, scalar_copy = 0, scalar_block = 0;

  Cost startup = 0;
  // Split-K: what any split costs, and what each part of K adds.
  Cost reduction = 0, reduction_per_part = 0;

  Cost core_launch = 0;
  bool one_l0c_buffer = false;  // Norm without MX has no second one, whatever dbL0C is
  bool one_scale_slot = false;  // column scales wait for the last block's write, and hold up the copies behind them
  // This points into the problem, which must outlive the rates.
  std::span<const int32_t> group_rows;
  // The vector cores' dequantisation, for each base block and each element. The second is 0 without it.
  Ticks vector_block = 0, vector_element = 0;
  // Weight-only: the time for one cube's vector cores to expand all weights, and for reading them as they are stored.
  Cost expansion = 0, stored_weights = 0;
  Ticks shared_byte = 0;     // what each further core that reads the same addresses at the same time adds to a byte
  int64_t l0c_fractals = 1;  // the most that a legal base block has
};

// A kernel with `nd2nz` is timed as the vendor's operator runs: the vector cores first rewrite a badly misaligned
// input.
bool is_rewritten_as_nz(const Problem& problem, Side side);

Rates rates_of(const Problem& problem);

// Gives the best alignment for cuts along the axis, as a power of two in elements. A larger one gains nothing.
int64_t row_grain(const Rates& rates, Axis axis);

// This is for display only. Tilings are ranked by their Cost.
double microseconds(const Problem& problem, const Rates& rates, Cost cost);

}  // namespace tilingcalc
