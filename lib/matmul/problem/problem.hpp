// A request with its defaults filled in and its chip's figures resolved: C[M,N] = A[M,K] x B[K,N] + bias[N], and all
// that constrains its tiling. The rules, the model, the search and the replay read this and nothing else.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/record.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// The side of the cube's square unit, in elements.
inline constexpr int64_t kFractal = 16;
// The unit of every copy.
inline constexpr int64_t kBlockBytes = 32;
inline constexpr int64_t kAccumulatorBytes = 4;

// C0: the elements in one such unit.
inline int64_t c0_of(Dtype dtype) { return 8 * kBlockBytes / bits_of(dtype); }

struct Operand {
  Dtype dtype = Dtype::float16;
  Format format = Format::nd;
  Position position = Position::gm;  // VECCALC is given as VECOUT
  bool transposed = false;
  int64_t batch = 1;
  // The stored matrix, which gives the row pitch: its M or N, and its K.
  int64_t org = 0, org_k = 0;

  Position scale_position = Position::gm;
  Format scale_format = Format::nd;
  bool scale_transposed = false;

  int64_t bits = 16;
  int64_t c0 = 16;       // elements in 32 bytes
  int64_t square = 16;   // max(16, c0): the unit that must be whole when a block is transposed on its way to L0
  bool k_inner = false;  // K is the last stored axis: A plain or B transposed, and the reverse in COLUMN_MAJOR

  int64_t pitch() const { return k_inner ? org_k : org; }
  void set_dtype(Dtype its_dtype) {
    dtype = its_dtype;
    bits = bits_of(dtype);
    c0 = c0_of(dtype);
    square = std::max(kFractal, c0);
  }
};

struct Output {
  Dtype dtype = Dtype::float32;
  Format format = Format::nd;
  Position position = Position::gm;  // VECCALC is given as VECIN
  int64_t bits = 32;
};

struct Bias {
  bool on = false;
  Dtype dtype = Dtype::float32;
  Position position = Position::gm;  // VECCALC is given as VECOUT
  int64_t bits = 32;
};

// With `dequant vector` the cube's C is its accumulators, and the vector cores make the request's C of them.
struct VectorStage {
  bool on = false, per_token = false;
  Dtype dtype = Dtype::float16;
  // The type of a floating-point bias. An int32 bias is added in the cube.
  std::optional<Dtype> bias;
};

// What a weight-only request asked for, where the cube's matmul differs from it. See weight_only.hpp.
struct WeightOnly {
  Dtype activation = Dtype::float16, weight = Dtype::int8;
  Format weight_format = Format::nd;
  // MSD makes this many rows of each row of A. It is 1 when the weight is expanded.
  int64_t terms = 1;
};

// What the user allows for one size. A pin of 0 is no pin.
struct SizeLimits {
  int64_t pin = 0, least = 1, most = limits::kMaxSize;

  bool is_free() const { return pin == 0 && least == 1 && most == limits::kMaxSize; }
};

struct Problem {
  ProfilePtr chip;
  PerAxis<int64_t> size{};
  SidePair<Operand> input{};
  Output c;
  Bias bias;

  bool hf32 = false, mx = false, sparse = false, split_k = false, deterministic = false;
  Dequant dequant = Dequant::none;
  Traverse traverse = Traverse::free;
  Mode mode = Mode::cube;
  Distribution distribution = Distribution::fixed;
  Template kernel_template = Template::mdl;
  Schedule schedule = Schedule::inner;
  L2State l2 = L2State::warm;

  // Matrices in C. The work items, batch x blocks, are dealt round-robin to usedCoreNum cores.
  int64_t batch = 1;
  BatchLayout batch_layout = BatchLayout::none;
  std::array<Layout, 3> layouts{};  // of A, B and C
  int64_t batch_num = 0;
  // The kernel is known to call IterateBatch, even if no BatchNum was set for it.
  bool needs_batch_num = false;

  int64_t cores = 1;  // allowed; vector cores in mix mode
  BufferBytes capacity{};

  int64_t pinned_cores = 0;
  PerAxis<SizeLimits> single{}, base{};
  PerAxis<int64_t> align{{1, 1, 1}};  // of cuts between cores
  bool nd2nz = false;                 // misaligned ND inputs are turned into NZ before the product

  // A grouped matmul's rows, group by group; B's `batch` is then the number of groups. See groups.hpp.
  std::vector<int32_t> group_rows;
  bool knows_group_rows = false;
  VectorStage vector;
  std::optional<WeightOnly> weight_only;
  // The elements of K that share a weight's scale, or 0 for all of them.
  int64_t antiquant_group = 0;

  bool expands_weight() const { return weight_only && weight_only->terms == 1; }
  bool is_grouped() const { return !group_rows.empty(); }
  Dtype output_dtype() const { return vector.on ? vector.dtype : c.dtype; }
  int64_t extent(Side side) const { return size[axis_of(side)]; }
  bool is_batched() const { return batch_layout != BatchLayout::none; }
  // Without a BatchNum, the kernel loops a plain Matmul over the matrices.
  bool iterates_batch() const { return is_batched() && batch_num != 0; }
  // Whether K may be split, or a limit on singleCoreK says that it must be.
  bool may_split_k() const {
    return split_k || (single[Axis::k].pin != 0 ? single[Axis::k].pin : single[Axis::k].most) < size[Axis::k];
  }
  bool is_cyclic() const { return distribution == Distribution::cyclic; }
  Resolved resolved() const { return {cores, capacity}; }
};

// The bits of an input's element in the caller's memory.
inline int64_t stored_bits(const Problem& problem, Side side) {
  return side == Side::b && problem.weight_only ? bits_of(problem.weight_only->weight) : problem.input[side].bits;
}

// Makes the cube's C its accumulators, from which the vector cores make the C that the problem had.
void hand_c_to_vector_cores(Problem& problem);

// The axis along which an input's elements lie next to each other.
inline Axis inner_axis(const Problem& problem, Side side) {
  return problem.input[side].k_inner ? Axis::k : axis_of(side);
}

// Where the vector cores are separate, UB is theirs. An operand in UB then means mix mode, whatever `mode` says.
Mode mode_of(const Request& request, const Profile& chip);

// Adds the one default that depends on the chip too: a weight-only layer's C has A's type.
Request with_defaults(Request request, const Profile& chip);

// Throws InputError when a size is missing, or more cores or buffer space are asked for than the chip has.
// A request that merely has no tiling gives a Problem: see request_rules.hpp.
Problem to_problem(const Request& request, ProfilePtr chip);

// What `l1_size`, `l0c_size`, `ub_size` or `bt_size` is when a request leaves it out; 0 for any other key.
int64_t usual_capacity(const Profile& chip, Key key);

// What a user should know about this problem and its tiling, if it has one, though they break no rule.
std::vector<std::string> notes_on(const Problem& problem, const Tiling& tiling = {}, FieldSet known = kAllFields);

// Whether an input, its scales, the bias or C lies in UB.
bool has_operand_in_ub(const Problem& problem);
// Whether the kernel must be built with `intrinsicsCheck`.
bool has_long_rows(const Problem& problem);

}  // namespace tilingcalc
