#include "tilingcalc/matmul/rules/request_rules.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/weight_only.hpp"
#include "tilingcalc/matmul/rules/verdict.hpp"

namespace tilingcalc {
namespace {

template <typename Enum>
std::string names_in(EnumSet<Enum> set) {
  std::vector<std::string> names;
  for (unsigned number = 0; number < 64; ++number) {
    if (set.contains(static_cast<Enum>(number))) names.emplace_back(name_of(static_cast<Enum>(number)));
  }
  return names.empty() ? "nothing" : join_or(names);
}

template <typename Enum>
void expect_one_of(EnumSet<Enum> supported, Key key, Enum value, const Problem& p, Verdict& verdict) {
  if (supported.contains(value)) return;
  verdict.report(key, " is ", value, ", but here ", p.chip->name, " takes ", [&] { return names_in(supported); });
}

void types(const Problem& p, Verdict& verdict) {
  if (p.input[Side::a].dtype != p.input[Side::b].dtype || p.antiquant_group != 0) {
    if (const std::string refusal = weight_only_refusal(p); !refusal.empty()) return verdict.report(refusal);
  }
  const Dtype a = p.input[Side::a].dtype, b = p.input[Side::b].dtype;
  EnumSet<Dtype> outputs, biases;
  for (const TypeRow& row : p.chip->matmul.types) {
    if (!row.a.contains(a) || !row.b.contains(b) || row.mx != p.mx) continue;
    outputs.bits |= row.c.bits;
    if (row.c.contains(p.c.dtype)) biases.bits |= row.bias.bits;
  }
  if (outputs.empty())
    return verdict.report(p.chip->name, " does not multiply ", a, " by ", b, " (A by B)",
                          p.mx ? " with MX scales" : "");
  expect_one_of(outputs, Key::dtype_c, p.c.dtype, p, verdict);
  if (p.bias.on && !biases.empty()) expect_one_of(biases, Key::dtype_bias, p.bias.dtype, p, verdict);
}

void positions(const Problem& p, Verdict& verdict) {
  const MatmulSupport& support = p.chip->matmul;
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    expect_one_of(support.input_positions, kSideKeys[side].position, operand.position, p, verdict);
    if (support.tscm_is_nz && operand.position == Position::tscm && operand.format != Format::nz) {
      verdict.report("on ", p.chip->name, " an input in TSCM is NZ, but ", side, " is ", operand.format);
    }
  }
  if (p.bias.on) expect_one_of(support.bias_positions, Key::pos_bias, p.bias.position, p, verdict);
  expect_one_of(support.c_positions, Key::pos_c, p.c.position, p, verdict);
  if (p.c.position == Position::co1 && (p.c.format != Format::nz || p.c.bits != 8 * kAccumulatorBytes)) {
    verdict.report("a C left in CO1 is NZ and float32 or int32, not ", p.c.format, " ", p.c.dtype);
  }
}

void formats(const Problem& p, Verdict& verdict) {
  const MatmulSupport& support = p.chip->matmul;
  const Operand& a = p.input[Side::a];
  expect_one_of(support.a_formats, Key::format_a, a.format, p, verdict);
  expect_one_of(support.b_formats, Key::format_b, p.input[Side::b].format, p, verdict);
  expect_one_of(support.c_formats, Key::format_c, p.c.format, p, verdict);
  const auto column_major = [&](const char* name, Format format, Position position) {
    if (format == Format::column_major && (position != Position::gm || p.mx)) {
      verdict.report("a COLUMN_MAJOR ", name, " must be in GM, and cannot go with MX");
    }
  };
  for (const Side side : kSides) column_major(name_of(side), p.input[side].format, p.input[side].position);
  column_major("C", p.c.format, p.c.position);
  if (a.format == Format::vector && (p.size[Axis::m] != 1 || a.transposed)) {
    verdict.report("a VECTOR A has M = 1 and is not transposed, but M is ", p.size[Axis::m],
                   a.transposed ? " and trans_a is on" : "");
  }
}

void transposed_a(const Problem& p, Verdict& verdict) {
  const Operand& a = p.input[Side::a];
  if (a.transposed && p.chip->matmul.untransposable_a.contains(a.dtype)) {
    verdict.report(p.chip->name, " cannot transpose an A of ", a.dtype);
  }
}

void even_rows(const Problem& p, Verdict& verdict) {
  // A weight-only layer has its own refusal for this.
  if (is_weight_only(p.input[Side::a].dtype, p.input[Side::b].dtype)) return;
  for (const Side side : kSides) {
    const Axis axis = inner_axis(p, side);
    const int64_t size = p.size[axis] % 2 != 0 ? p.size[axis] : p.input[side].pitch();
    if (p.input[side].bits == 4 && size % 2 != 0)
      verdict.report("the inner axis of a 4-bit ", side, " must be even, but ", axis, " is ", size);
  }
}

void whole_c_rows(const Problem& p, Verdict& verdict) {
  const int64_t n = p.input[Side::b].org, bytes = bytes_of(n, p.c.bits);
  if (p.c.format == Format::nd && p.chip->matmul.aligned_c_positions.contains(p.c.position) &&
      bytes % kBlockBytes != 0) {
    verdict.report("on ", p.chip->name, " a row of an ND C in ", p.c.position, " must be a multiple of ", kBlockBytes,
                   " bytes, but N = ", n, " of ", p.c.dtype, " is ", bytes);
  }
}

void split_k_output(const Problem& p, Verdict& verdict) {
  if (p.split_k && p.c.position != Position::gm) verdict.report("split_k sums C in GM, but pos_c is ", p.c.position);
}

void split_k_bias(const Problem& p, Verdict& verdict) {
  if (p.bias.on && p.may_split_k()) {
    verdict.report(p.split_k ? "split_k" : "a singleCoreK below K",
                   " cannot go with a bias, since the Matmul API adds it to every part of K");
  }
}

void pinned_bases(const Problem& p, Verdict& verdict) {
  for (const Side side : kSides) {
    const Axis axis = axis_of(side);
    if (p.base[axis].pin == 0) continue;
    if (const int64_t most = largest_pin(p, side); p.base[axis].pin > most) {
      verdict.report(kAxisKeys[axis].base, " is ", p.base[axis].pin, " but may be at most ", most, " here: ", axis,
                     " = ", p.size[axis], " rounded up to whole fractals");
    }
  }
}

void hf32(const Problem& p, Verdict& verdict) {
  if (p.hf32 && p.input[Side::a].dtype != Dtype::float32)
    verdict.report("hf32 is for float32 inputs, not ", p.input[Side::a].dtype);
}

void unused_scales(const Problem& p, Verdict& verdict) {
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    if (!p.mx && (operand.scale_position != Position::gm || operand.scale_format != Format::nd))
      verdict.report(side, " has scales only with mx");
  }
}

void mx_scales(const Problem& p, Verdict& verdict) {
  if (!p.mx) return;
  for (const Side side : kSides) {
    const Operand& operand = p.input[side];
    expect_one_of(p.chip->matmul.input_positions, kSideKeys[side].scale_position, operand.scale_position, p, verdict);
    EnumSet<Format> supported = side == Side::a ? p.chip->matmul.a_formats : p.chip->matmul.b_formats;
    supported.erase(Format::column_major);
    expect_one_of(supported, kSideKeys[side].scale_format, operand.scale_format, p, verdict);
  }
}

void needs_mdl_on_cubes(const char* mode, const Problem& p, Verdict& verdict) {
  if (p.kernel_template != Template::mdl) verdict.report(mode, " needs template mdl");
  if (p.mode != Mode::cube) verdict.report(mode, " needs cube mode");
}

void sparse_operands(const Problem& p, Verdict& verdict) {
  if (!p.sparse) return;
  const Operand& b = p.input[Side::b];
  if (!p.chip->matmul.sparsity) verdict.report(p.chip->name, " has no sparse matmul");
  for (const Side side : kSides) {
    if (p.input[side].dtype != Dtype::int8)
      verdict.report("sparse needs int8, but ", side, " is ", p.input[side].dtype);
  }
  if (!b.transposed || b.position != Position::gm) verdict.report("sparse needs B transposed and in GM");
  needs_mdl_on_cubes("sparse", p, verdict);
}

void schedule(const Problem& p, Verdict& verdict) {
  expect_one_of(p.chip->matmul.schedules, Key::schedule, p.schedule, p, verdict);
  if (p.schedule == Schedule::outer && p.chip->counts_vector_cores(p.mode)) {
    verdict.report("the outer product needs cube mode, and so no operand in UB, but the mode is mix");
  }
  if (p.schedule != Schedule::nbuffer33) return;
  needs_mdl_on_cubes("nbuffer33", p, verdict);
  for (const Side side : kSides) {
    if (p.input[side].position != Position::gm) verdict.report("nbuffer33 needs ", side, " in GM");
  }
}

void batch_kernel(const Problem& p, Verdict& verdict) {
  const Operand& a = p.input[Side::a];
  if (p.kernel_template != Template::norm) verdict.report("a batch needs template norm");
  if (a.dtype == Dtype::int4) verdict.report("a batch cannot be int4");
  const bool requantises = is_integer(a.dtype) ? p.c.dtype != Dtype::int32 : p.c.bits == 8;
  // The vector cores scale each matrix of a loop, whose products are plain.
  if (requantises || (p.dequant != Dequant::none && (!p.vector.on || p.iterates_batch()))) {
    verdict.report("a batch cannot be quantised or dequantised (", a.dtype, " to ", p.c.dtype, ", dequant ", p.dequant,
                   ")");
  }
}

void iterated_batch(const Problem& p, Verdict& verdict) {
  if (p.iterates_batch()) batch_kernel(p, verdict);
}

void looped_batch(const Problem& p, Verdict& verdict) {
  if (p.is_batched() && !p.iterates_batch()) batch_kernel(p, verdict);
}

void broadcast(const Problem& p, Verdict& verdict) {
  const Operand &a = p.input[Side::a], &b = p.input[Side::b];
  if (p.is_batched() && p.batch % std::min(a.batch, b.batch) != 0) {
    verdict.report("of batch_a ", a.batch, " and batch_b ", b.batch, ", one must divide the other");
  }
}

void groups(const Problem& p, Verdict& verdict) {
  if (!p.is_grouped()) return;
  const Operand &a = p.input[Side::a], &b = p.input[Side::b];
  const auto refuse = [&](bool applies, const char* what) {
    if (applies) verdict.report("groups cannot go with ", what);
  };
  refuse(p.may_split_k(), "splitting along K (split_k): each block has all of K");
  refuse(p.is_batched(), "a batch");
  refuse(a.transposed, "trans_a: A's rows are sorted by group");
  refuse(a.format != Format::nd || p.c.format != Format::nd,
         "an A or a C that is not ND: a group may start at any row");
  refuse(a.position != Position::gm || b.position != Position::gm || p.c.position != Position::gm,
         "operands outside GM");
  refuse(!p.is_cyclic(), "the static distribution: their blocks are dealt to the cores in turn");
  refuse(p.schedule != Schedule::inner || p.sparse, "another schedule or a sparse B");
  refuse(!p.single[Axis::m].is_free() || p.align[Axis::m] != 1,
         "limits on singleCoreM: a block has baseM rows, so give base_m");
  if (b.format == Format::nz && b.pitch() % b.c0 != 0) {
    verdict.report("the inner axis of a grouped NZ weight must be a multiple of ", b.c0, ", not ", b.pitch());
  }
}

void vector_stage(const Problem& p, Verdict& verdict) {
  if (p.vector.per_token && !p.vector.on) verdict.report("per_token needs dequant vector, not ", p.dequant);
  if (!p.vector.on) return;
  const Operand& a = p.input[Side::a];
  if (!p.chip->split_cores)
    verdict.report("dequant vector needs vector cores beside the cubes, which ", p.chip->name, " lacks");
  if (a.bits > 8 || p.mx)
    verdict.report("dequant vector is for 8-bit or 4-bit inputs without MX, not ", p.mx ? "MX " : "", a.dtype);
  EnumSet<Dtype> outputs{Dtype::float16, Dtype::bfloat16, Dtype::int8};
  if (p.chip->matmul.fixpipe_reaches_ub) outputs.insert(Dtype::float32);
  expect_one_of(outputs, Key::dtype_c, p.vector.dtype, p, verdict);
  if (p.vector.bias)
    expect_one_of({Dtype::float32, Dtype::float16, Dtype::bfloat16}, Key::dtype_bias, *p.vector.bias, p, verdict);
  if (p.c.format != Format::nd || p.c.position != Position::gm) verdict.report("dequant vector writes an ND C in GM");
  if (p.split_k && !p.weight_only)
    verdict.report("dequant vector cannot go with split_k: only a whole sum can be scaled");
}

using RequestTest = void (*)(const Problem&, Verdict&);

// No kernel runs a request that breaks one of these.
constexpr std::array kKernelTerms{types,          positions,      formats,   transposed_a,    even_rows,
                                  whole_c_rows,   split_k_output, mx_scales, sparse_operands, schedule,
                                  iterated_batch, broadcast,      groups,    vector_stage};
// GetTiling refuses these too, but a tiling that was made another way is judged by its fields.
constexpr std::array kTilerTerms{split_k_bias, pinned_bases, hf32, unused_scales, looped_batch};

std::vector<Finding> with_broken(std::span<const RequestTest> tests, const Problem& problem,
                                 std::vector<Finding> findings = {}) {
  for (const RequestTest test : tests) {
    Verdict verdict(true);
    test(problem, verdict);
    if (verdict.severity() != Severity::none) findings.push_back(verdict.finding());
  }
  return findings;
}

}  // namespace

bool is_supported(const Problem& problem) {
  Verdict verdict(false);
  for (const RequestTest test : kKernelTerms) test(problem, verdict);
  for (const RequestTest test : kTilerTerms) test(problem, verdict);
  return verdict.severity() == Severity::none;
}

std::vector<Finding> request_faults(const Problem& problem) {
  return with_broken(kTilerTerms, problem, kernel_refusals(problem));
}

std::vector<Finding> kernel_refusals(const Problem& problem) { return with_broken(kKernelTerms, problem); }

}  // namespace tilingcalc
