#include "tilingcalc/matmul/problem/weight_only.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"

namespace tilingcalc {
namespace {

// The 310P's Matmul API widens a weight by itself, and the 950 has kernels of another kind.
bool has_weight_only_kernels(const Profile& chip) { return chip.split_cores && !chip.matmul.fixpipe_reaches_ub; }

bool suits_int4_group_kernels(const Problem& problem) {
  const int64_t group = problem.antiquant_group;
  const Operand& b = problem.input[Side::b];
  return b.dtype == Dtype::int4 && !b.transposed && (group == 64 || group == 128) &&
         problem.size[Axis::k] % group == 0 && problem.size[Axis::n] % 64 == 0;
}

// These are the conditions of WeightQuantBatchMatmulV2 and of GroupedMatmul.
bool takes_msd(const Problem& problem) {
  constexpr int64_t kMostRows = 64;
  const Operand& b = problem.input[Side::b];
  const int64_t m = problem.size[Axis::m], n = problem.size[Axis::n], k = problem.size[Axis::k];
  if (problem.input[Side::a].transposed || problem.c.dtype == Dtype::int8) return false;
  if (problem.is_grouped()) {
    return b.dtype == Dtype::int8 && problem.antiquant_group == 0 && m <= kMostRows * b.batch && k % 128 == 0 &&
           n % 128 == 0 && k <= 12288 && n >= 1024;
  }
  if (problem.antiquant_group != 0) return suits_int4_group_kernels(problem) && m <= problem.antiquant_group / 8;
  return m <= kMostRows && k % 32 == 0 && n % 32 == 0 &&
         (b.dtype == Dtype::int8 || (b.transposed && b.format == Format::nd && n >= 2 * m));
}

std::string size_refusal(const Problem& problem) {
  constexpr int64_t kLongestAxis = 65535, kGroupUnit = 32;
  const Operand& b = problem.input[Side::b];
  const int64_t group = problem.antiquant_group, k = problem.size[Axis::k];
  for (const Axis axis : {Axis::n, Axis::k}) {
    if (problem.size[axis] <= kLongestAxis) continue;
    return fmt::format("a weight-only layer's {} is at most {}, not {}: cut the layer into several", name_of(axis),
                       kLongestAxis, problem.size[axis]);
  }
  if (group % kGroupUnit != 0 || group >= k) {
    return fmt::format(
        "antiquant_group must be a multiple of {} below K = {}, not {}; leave it out for a scale per column",
        kGroupUnit, k, group);
  }
  if (b.bits == 4 && b.pitch() % 2 != 0)
    return fmt::format("the inner axis of an int4 weight must be even, not {}", b.pitch());
  const bool may_be_nz = group == 0 ? b.dtype == Dtype::int8 || b.transposed : suits_int4_group_kernels(problem);
  if (b.format != Format::nz || may_be_nz || problem.is_grouped()) return "";
  return group == 0 ? "an NZ int4 weight with a scale per column must be transposed"
                    : "an NZ weight with antiquant_group must be int4 and not transposed, with a group of 64 or 128 "
                      "that divides K, and an N that is a multiple of 64";
}

// Gives the first setting that the vendor's weight-only kernels lack, or null.
const char* lacking_setting(const Problem& problem) {
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  if (problem.is_batched()) return "a batch";
  if (problem.may_split_k()) return problem.split_k ? "split_k" : "a singleCoreK below K";
  if (problem.dequant != Dequant::none) return "dequant or per_token";
  if (problem.mode != Mode::cube) return "mix mode or operands in UB";
  if (a.position != Position::gm || b.position != Position::gm || problem.c.position != Position::gm)
    return "operands outside GM";
  if (a.format != Format::nd || problem.c.format != Format::nd) return "an A or a C that is not ND";
  if (b.format != Format::nd && b.format != Format::nz) return "a weight that is neither ND nor NZ";
  if (problem.kernel_template != Template::mdl || problem.schedule != Schedule::inner)
    return "another template or schedule";
  return problem.mx || problem.sparse ? "mx or sparse" : nullptr;
}

// The cube reads an ND copy of the weight, whose transposed rows are padded. Its cores go through N side by side.
void lower_to_expanded(Problem& problem) {
  constexpr int64_t kRowPadding = 256;
  Operand& b = problem.input[Side::b];
  b.set_dtype(problem.input[Side::a].dtype);
  b.format = Format::nd;
  if (b.transposed) b.org_k = round_up(problem.size[Axis::k], kRowPadding);
  problem.distribution = Distribution::cyclic;
}

void lower_to_msd(Problem& problem) {
  constexpr int64_t kGroupColumns = 1024;
  Operand& a = problem.input[Side::a];
  const int64_t terms = problem.weight_only->terms = problem.weight_only->weight == Dtype::int8 ? 2 : 3;
  a.set_dtype(problem.weight_only->weight);
  a.org = problem.size[Axis::m] *= terms;
  a.org_k = problem.size[Axis::k];
  for (int32_t& rows : problem.group_rows) rows = narrow(rows * terms);
  problem.dequant = Dequant::vector;
  hand_c_to_vector_cores(problem);
  if (problem.antiquant_group == 0) return;

  // Each group of K has scales of its own, so it is a call of its own, whose result goes to workspace.
  problem.split_k = problem.deterministic = true;
  problem.distribution = Distribution::cyclic;
  problem.single[Axis::k] = {.pin = problem.antiquant_group};
  if (problem.single[Axis::n].is_free()) problem.single[Axis::n].pin = std::min(kGroupColumns, problem.size[Axis::n]);
}

}  // namespace

Request with_defaults(Request request, const Profile& chip) {
  const bool has_c = request.has(Key::dtype_c);
  request = with_defaults(std::move(request));
  const auto a = request.get<Dtype>(Key::dtype_a);
  if (!has_c && is_weight_only(a, request.get<Dtype>(Key::dtype_b)) && has_weight_only_kernels(chip))
    request.set(Key::dtype_c, a);
  return request;
}

std::string weight_only_refusal(const Problem& problem) {
  const Dtype a = problem.input[Side::a].dtype, b = problem.input[Side::b].dtype;
  if (problem.weight_only) return "";
  if (a == Dtype::int8 && b == Dtype::int4)
    return "W4A8 (int8 by int4) is not supported; W4A16 is, with a float16 or bfloat16 A";
  if (!is_weight_only(a, b) || !has_weight_only_kernels(*problem.chip)) {
    if (problem.antiquant_group == 0) return "";
    return is_weight_only(a, b) ? fmt::format("antiquant_group is not supported on {}", problem.chip->name)
                                : "antiquant_group is for a float16 or bfloat16 A and an int8 or int4 B";
  }
  if (const char* setting = lacking_setting(problem))
    return fmt::format("a weight-only layer cannot go with {}", setting);
  if (problem.c.dtype != a && problem.c.dtype != Dtype::int8)
    return fmt::format("a weight-only layer's dtype_c is {} or int8, not {}", name_of(a), name_of(problem.c.dtype));
  if (problem.bias.on && is_integer(problem.bias.dtype))
    return fmt::format("a weight-only layer's dtype_bias is a float type, not {}", name_of(problem.bias.dtype));
  return size_refusal(problem);
}

void lower_weight_only(Problem& problem) {
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  if (!is_weight_only(a.dtype, b.dtype) || !has_weight_only_kernels(*problem.chip) ||
      !weight_only_refusal(problem).empty())
    return;
  problem.weight_only = {.activation = a.dtype, .weight = b.dtype, .weight_format = b.format};
  takes_msd(problem) ? lower_to_msd(problem) : lower_to_expanded(problem);
  problem.nd2nz = false;
}

int64_t weight_only_workspace(const Problem& problem, const Tiling& tiling) {
  constexpr int64_t kMsdBytes = 64 << 20, kMostSlabs = 3;
  if (!problem.weight_only) return 0;
  if (!problem.expands_weight()) return kMsdBytes;
  // A slab is all of K by the columns that the cores work on at one time.
  const int64_t weights = matrices_read(problem, Side::b),
                n_blocks = ceil_div(problem.size[Axis::n], tiling.singleCoreN);
  const int64_t m_blocks = ceil_div(ceil_div(rows_computed(problem), weights), as_dealt(problem, tiling).singleCoreM);
  const int64_t cores_along_n = std::clamp<int64_t>(tiling.usedCoreNum / m_blocks, 1, n_blocks);
  const Operand& b = problem.input[Side::b];
  const int64_t slab = product(b.transposed ? b.org_k : round_up(problem.size[Axis::k], kFractal), tiling.singleCoreN,
                               cores_along_n, b.bits / 8);
  return product(std::min(kMostSlabs, weights * ceil_div(n_blocks, cores_along_n)), slab);
}

std::string weight_only_note(const Problem& problem) {
  const WeightOnly& layer = *problem.weight_only;
  if (problem.expands_weight()) {
    return fmt::format(
        "weight-only: the vector cores expand the weight to {0} in workspace, and the tiling is for {0} by {0}; this "
        "saves memory, but is slower than a {0} weight",
        name_of(layer.activation));
  }
  return fmt::format(
      "weight-only (MSD): the vector cores write each row of A as {0} rows of {1}, and the tiling is for {1} by {1} "
      "with {0} times the rows",
      layer.terms, name_of(layer.weight));
}

}  // namespace tilingcalc
