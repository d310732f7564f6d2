#include "tilingcalc/matmul/problem/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"
#include "tilingcalc/matmul/problem/weight_only.hpp"

namespace tilingcalc {
namespace {

Position position_of(const Request& request, Key key, Position in_ub) {
  const Position position = request.get(key, Position::gm);
  return position == Position::veccalc ? in_ub : position;
}

Operand operand_of(const Request& request, Side side) {
  const SideKeys& keys = kSideKeys[side];
  Operand operand{.format = request.get<Format>(keys.format),
                  .position = position_of(request, keys.position, Position::vecout),
                  .transposed = request.get<bool>(keys.transposed),
                  .batch = request.get(keys.batch),
                  .org = request.get(keys.org),
                  .org_k = request.get(keys.org_k),
                  .scale_position = position_of(request, keys.scale_position, Position::vecout),
                  .scale_format = request.get(keys.scale_format, Format::nd),
                  .scale_transposed = request.get<bool>(keys.scale_transposed)};
  operand.set_dtype(request.get<Dtype>(keys.dtype));
  operand.k_inner = ((side == Side::b) == operand.transposed) != (operand.format == Format::column_major);
  return operand;
}

void read_batches(const Request& request, Problem& problem) {
  problem.batch = std::max(problem.input[Side::a].batch, problem.input[Side::b].batch);
  problem.batch_layout = request.get<BatchLayout>(Key::batch_layout);
  if (!problem.is_batched()) return;
  problem.batch_num = request.get(Key::batch_num);
  problem.needs_batch_num = problem.batch_num != 0 || request.get<bool>(Key::iterate_batch);
  const auto layout = [&](Key key, int64_t batch, Axis rows, Axis columns) {
    if (request.has(key)) return request.layout(key);
    return Layout{narrow(batch), narrow(problem.size[rows]), 1, 1, narrow(problem.size[columns])};
  };
  problem.layouts = {layout(Key::layout_a, problem.input[Side::a].batch, Axis::m, Axis::k),
                     layout(Key::layout_b, problem.input[Side::b].batch, Axis::n, Axis::k),
                     layout(Key::layout_c, problem.batch, Axis::m, Axis::n)};
}

void read_groups(const Request& request, Problem& problem) {
  problem.knows_group_rows = request.has(Key::group_rows);
  problem.group_rows = problem.knows_group_rows ? request.counts(Key::group_rows)
                                                : typical_group_rows(problem.size[Axis::m], request.get(Key::groups));
  if (!problem.is_batched()) problem.input[Side::b].batch = std::ssize(problem.group_rows);
}

int64_t allowed_cores(const Request& request, const Profile& chip, Mode mode) {
  const int64_t present = chip.cores_in(mode);
  const bool counts_vectors = chip.counts_vector_cores(mode);
  if (present == 0) throw InputError(fmt::format("mode: {} has no vector cores for mix mode", chip.name));
  const int64_t cores = request.get(Key::cores, present);
  if (cores > present) {
    const bool mix_would_do = !counts_vectors && cores <= chip.cores_in(Mode::mix);
    throw InputError(fmt::format("cores: {} asked for, but {} has {} {} cores{}", cores, chip.name, present,
                                 counts_vectors ? "vector" : "cube",
                                 mix_would_do ? " (--mode mix counts vector cores)" : ""));
  }
  return cores;
}

BufferBytes capacities(const Request& request, const Profile& chip, Mode mode) {
  const auto capacity = [&](Key key, int64_t physical, int64_t unit) {
    const int64_t usual = usual_capacity(chip, key);
    const int64_t most = mode == Mode::mix ? usual : physical;
    if (!request.has(key)) return usual;
    if (request.get(key) > most) {
      throw InputError(fmt::format("{}: {} bytes asked for, but {} has {}{}", name_of(key), request.get(key), chip.name,
                                   most, most < physical ? " in mix mode" : ""));
    }
    return round_down(request.get(key), unit);
  };
  return {{capacity(Key::l1_size, chip.l1_size, kBlockBytes), chip.l0a_size, chip.l0b_size,
           capacity(Key::l0c_size, chip.l0c_size, kBlockBytes), capacity(Key::ub_size, chip.ub_size, kBlockBytes),
           capacity(Key::bt_size, chip.bt_size, 1)}};
}

}  // namespace

Mode mode_of(const Request& request, const Profile& chip) {
  const auto in_ub = [&](Key key) {
    const Position position = request.get(key, Position::gm);
    return position == Position::vecin || position == Position::vecout || position == Position::veccalc;
  };
  const bool uses_ub = in_ub(Key::pos_a) || in_ub(Key::pos_b) || in_ub(Key::pos_c) ||
                       (request.get<bool>(Key::bias) && in_ub(Key::pos_bias)) ||
                       (request.get<bool>(Key::mx) && (in_ub(Key::pos_scale_a) || in_ub(Key::pos_scale_b)));
  return uses_ub && chip.split_cores ? Mode::mix : request.get(Key::mode, Mode::cube);
}

void hand_c_to_vector_cores(Problem& problem) {
  const Dtype accumulator = is_integer(problem.input[Side::a].dtype) ? Dtype::int32 : Dtype::float32;
  problem.vector = {true, problem.vector.per_token, problem.c.dtype};
  problem.c.dtype = accumulator;
  problem.c.bits = bits_of(accumulator);
  if (!problem.bias.on || is_integer(problem.bias.dtype)) return;
  problem.vector.bias = problem.bias.dtype;
  problem.bias.on = false;
}

Problem to_problem(const Request& request, ProfilePtr chip) {
  const Request full = with_defaults(request, *chip);
  Problem problem;
  for (const Axis axis : kAxes) {
    const AxisKeys& keys = kAxisKeys[axis];
    problem.size[axis] = full.get(keys.size);
    problem.single[axis] = {full.get(keys.single), full.get<int64_t>(keys.min_single, 1),
                            full.get(keys.max_single, limits::kMaxSize)};
    problem.base[axis] = {full.get(keys.base), full.get<int64_t>(keys.min_base, 1),
                          full.get(keys.max_base, limits::kMaxSize)};
    problem.align[axis] = full.get<int64_t>(keys.align, 1);
  }
  for (const Side side : kSides) problem.input[side] = operand_of(full, side);
  const auto c_dtype = full.get<Dtype>(Key::dtype_c), bias_dtype = full.get<Dtype>(Key::dtype_bias);
  problem.c = {c_dtype, full.get<Format>(Key::format_c), position_of(full, Key::pos_c, Position::vecin),
               bits_of(c_dtype)};
  problem.bias = {full.get<bool>(Key::bias), bias_dtype, position_of(full, Key::pos_bias, Position::vecout),
                  bits_of(bias_dtype)};

  problem.hf32 = full.get<bool>(Key::hf32);
  problem.mx = full.get<bool>(Key::mx);
  problem.sparse = full.get<bool>(Key::sparse);
  problem.split_k = full.get<bool>(Key::split_k);
  problem.deterministic = full.get<bool>(Key::deterministic);
  problem.dequant = full.get<Dequant>(Key::dequant);
  problem.traverse = full.get<Traverse>(Key::traverse);
  problem.mode = mode_of(full, *chip);
  problem.distribution = full.get<Distribution>(Key::distribution);
  problem.nd2nz = full.get<bool>(Key::nd2nz);
  problem.kernel_template = full.get<Template>(Key::kernel_template);
  problem.schedule = full.get<Schedule>(Key::schedule);
  problem.l2 = full.get<L2State>(Key::l2);
  read_batches(full, problem);
  if (full.has(Key::groups)) read_groups(full, problem);
  problem.vector.per_token = full.get<bool>(Key::per_token);
  if (problem.dequant == Dequant::vector) hand_c_to_vector_cores(problem);

  problem.cores = allowed_cores(full, *chip, problem.mode);
  problem.pinned_cores = full.get(Key::used_cores);
  problem.capacity = capacities(full, *chip, problem.mode);
  problem.chip = std::move(chip);
  problem.antiquant_group = full.get(Key::antiquant_group);
  lower_weight_only(problem);
  return problem;
}

int64_t usual_capacity(const Profile& chip, Key key) {
  switch (key) {
    case Key::l1_size: return std::max<int64_t>(0, chip.l1_size - chip.reserved_size);
    case Key::ub_size: return std::max<int64_t>(0, chip.ub_size - chip.reserved_size);
    case Key::l0c_size: return chip.l0c_size;
    case Key::bt_size: return chip.bt_size;
    default: return 0;
  }
}

bool has_operand_in_ub(const Problem& problem) {
  const auto in_ub = [&](const Operand& operand) {
    return operand.position == Position::vecout || (problem.mx && operand.scale_position == Position::vecout);
  };
  return in_ub(problem.input[Side::a]) || in_ub(problem.input[Side::b]) || problem.c.position == Position::vecin ||
         (problem.bias.on && problem.bias.position == Position::vecout);
}

bool has_long_rows(const Problem& problem) {
  constexpr int64_t kLongestPlainRow = 65535;
  return problem.chip->matmul.long_rows_need_option && std::ranges::any_of(problem.input, [](const Operand& operand) {
           return operand.format == Format::nd && operand.position == Position::gm &&
                  operand.pitch() > kLongestPlainRow;
         });
}

std::vector<std::string> notes_on(const Problem& problem, const Tiling& tiling, FieldSet known) {
  const auto given = [&](Field field) { return known.contains(field) && tiling[field] > 0; };
  const int64_t parts = given(Field::singleCoreK) ? ceil_div(problem.size[Axis::k], tiling.singleCoreK) : 1;
  std::vector<std::string> notes;
  if (problem.weight_only) notes.push_back(weight_only_note(problem));
  if (has_long_rows(problem)) {
    notes.emplace_back("an ND input's inner axis exceeds 65535: build the kernel with the option intrinsicsCheck");
  }
  if (problem.deterministic && !problem.split_k) {
    notes.emplace_back("deterministic changes nothing without split_k: one core sums all of K in a fixed order");
  }
  if (problem.split_k && parts == 1 && !problem.deterministic && problem.c.bits == 8) {
    notes.push_back(fmt::format(
        "K is kept whole, since parts of it cannot be added up in {}; --deterministic sums them in 32-bit workspace",
        name_of(problem.c.dtype)));
  }
  if (problem.is_grouped() && !problem.knows_group_rows) {
    notes.emplace_back(
        "the rows are taken as routed to the groups at random; for one matmul, --group-rows gives the counts");
  }
  if (problem.is_batched() && !problem.iterates_batch() && !problem.needs_batch_num && !given(Field::BatchNum)) {
    notes.emplace_back(
        "the tiling is for a kernel that loops a plain Matmul over the matrices; IterateBatch needs --batch-num");
  }
  if (parts > 1 && !problem.deterministic && problem.c.bits == 16) {
    notes.push_back(fmt::format(
        "each of the {} parts of K is rounded to {} before it is added; --deterministic sums them in 32-bit workspace",
        parts, name_of(problem.c.dtype)));
  }
  return notes;
}

}  // namespace tilingcalc
