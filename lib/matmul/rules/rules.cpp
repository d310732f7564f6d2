#include "tilingcalc/matmul/rules/rules.hpp"

#include <algorithm>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"
#include "tilingcalc/matmul/rules/tiling/tests.hpp"

namespace tilingcalc {
namespace {

using namespace field_names;
using namespace rule_tests;

constexpr FieldSet kKSteps{singleCoreK, baseK, stepKa, stepKb};

bool is_mdl(const Problem& p) { return p.kernel_template == Template::mdl; }
bool is_outer(const Problem& p) { return p.schedule == Schedule::outer; }
bool has_narrow_input(const Problem& p) { return p.input[Side::a].bits <= 8 || p.input[Side::b].bits <= 8; }
bool has_nz(const Problem& p) {
  return p.input[Side::a].format == Format::nz || p.input[Side::b].format == Format::nz || p.c.format == Format::nz;
}
bool uses_bias_table(const Problem& p) { return p.bias.on && p.chip->has_bias_table(); }
bool writes_through_ub(const Problem& p) { return p.chip->matmul.converts_nd_in_ub && !p.chip->has_fixpipe; }
bool packs_int8_b(const Problem& p) {
  return p.input[Side::b].dtype == Dtype::int8 && p.input[Side::b].k_inner && is_mdl(p) && p.chip->has_fixpipe;
}
bool turns_int8_b(const Problem& p) {
  return p.input[Side::b].dtype == Dtype::int8 && !p.input[Side::b].k_inner && p.chip->matmul.transposes_b_in_ub;
}
bool is_gemv(const Problem& p) { return p.input[Side::a].format == Format::vector; }
bool is_nbuffer33(const Problem& p) { return p.schedule == Schedule::nbuffer33; }

#define WHEN(condition) [](const Problem& p) { return condition; }
// clang-format off
constexpr std::array kRules{
    Rule{Fault::range,           {}, {}, nullptr, range},
    Rule{Fault::echo,            {}, {M, N, Ka, Kb, isBias}, nullptr, echo},
    Rule{Fault::cores,           {usedCoreNum}, {}, nullptr, cores},
    Rule{Fault::grid,            kSingles | FieldSet{usedCoreNum}, {}, WHEN(!p.is_grouped()), grid},
    Rule{Fault::split_k,         {singleCoreK}, {}, nullptr, split_k},
    Rule{Fault::pin,             {}, {}, nullptr, pin},
    Rule{Fault::base_align,      {}, {baseM, baseN, baseK}, nullptr, base_align},
    Rule{Fault::inner_align,     {singleCoreM, singleCoreN, baseM, baseN}, {stepM, stepN}, has_narrow_input, inner_align},
    Rule{Fault::fp32_k8,         {baseK, stepKb}, {}, WHEN(p.input[Side::a].dtype == Dtype::float32), fp32_k8},
    Rule{Fault::window,          {baseM, baseN, baseK}, {stepM, stepN, stepKa, stepKb}, nullptr, window},
    Rule{Fault::mmad,            {}, {baseM, baseN, baseK}, nullptr, mmad},
    Rule{Fault::nz_align,        kSingles | FieldSet{baseN}, {}, has_nz, nz_align},
    Rule{Fault::int4_even,       kSingles, {}, WHEN(p.input[Side::a].bits == 4 || p.input[Side::b].bits == 4), int4_even},
    Rule{Fault::l0a,             {baseM, baseK}, {dbL0A}, nullptr, l0a},
    Rule{Fault::l0b,             {baseN, baseK}, {dbL0B}, nullptr, l0b},
    Rule{Fault::l0c,             {baseM, baseN}, {dbL0C}, nullptr, l0c},
    Rule{Fault::bias_table,      {baseN}, {}, uses_bias_table, bias_table},
    Rule{Fault::l1,              {baseM, baseN, baseK}, {depthA1, depthB1}, nullptr, l1},
    Rule{Fault::ub,              {shareUbSize}, {}, nullptr, ub},
    Rule{Fault::ub_trans,        {transLength}, {}, writes_through_ub, ub_trans},
    Rule{Fault::depth,           {}, {depthA1, depthB1, stepM, stepN, stepKa, stepKb}, is_mdl, depth},
    Rule{Fault::step_mn,         kKSteps, {stepM, stepN}, is_mdl, step_mn},
    Rule{Fault::k_loops,         kKSteps, {}, is_mdl, k_loops},
    Rule{Fault::k_steps,         kKSteps, {}, is_mdl, k_steps},
    // What the modes demand.
    Rule{Fault::request,         kSingles | FieldSet{baseM, baseN}, {shareUbSize}, has_operand_in_ub, operands_fit_ub},
    Rule{Fault::request,         {baseK}, {}, WHEN(p.sparse), packed_k},
    Rule{Fault::request,         kKSteps, {mxTypePara}, WHEN(p.mx), mx},
    Rule{Fault::request,         kKSteps | kBases, {dbL0A, dbL0B, mxTypePara}, WHEN(p.mx), mx_scale_room},
    Rule{Fault::request,         kBases | FieldSet{singleCoreK}, {dbL0C}, is_outer, outer_product},
    Rule{Fault::request_by_documents, {stepM, stepN, iterateOrder}, {}, is_outer, outer_steps},
    Rule{Fault::request,         kKSteps | FieldSet{singleCoreM, baseM}, {}, is_nbuffer33, nbuffer33},
    Rule{Fault::request_by_documents, {singleCoreM, baseM, stepM}, {}, is_nbuffer33, nbuffer33_step_m},
    Rule{Fault::request,         kSingles | kBases, {}, WHEN(p.is_batched() && p.batch_layout != BatchLayout::normal), batch_fits_l1},
    Rule{Fault::request,         {singleCoreK}, {}, WHEN(p.deterministic), workspace},
    Rule{Fault::split_k_quant,   {singleCoreK}, {}, WHEN(p.c.bits == 8 && !p.deterministic), quantised_split_k},
    // Where the vendor's kernel was seen to go wrong.
    Rule{Fault::int8_step_n,     {singleCoreN, baseN, stepN}, {}, packs_int8_b, int8_step_n},
    Rule{Fault::gemv_l1,         kBases, kDepths, is_gemv, l1},
    Rule{Fault::outer_l0,        kSingles | kBases, {usedCoreNum}, WHEN(is_outer(p) && !is_mdl(p)), outer_l0},
    Rule{Fault::l1_outer_bias,   kBases, kDepths | FieldSet{iterateOrder}, WHEN(is_outer(p) && uses_bias_table(p)), l1},
    Rule{Fault::nd_align_cut,    {singleCoreN}, {}, WHEN(p.c.format == Format::nd_align && p.c.position == Position::gm), nd_align_cut},
    Rule{Fault::mx_l0c,          {singleCoreM, singleCoreN, baseM, baseN}, {dbL0C}, WHEN(p.mx), mx_l0c},
    Rule{Fault::mx_split_k,      {singleCoreK}, {}, WHEN(p.mx), mx_split_k},
    Rule{Fault::mx_factor,       {singleCoreM, singleCoreN, baseM, baseN, stepM, stepN, iterateOrder, mxTypePara}, {}, WHEN(p.mx && is_mdl(p)), mx_factor},
    Rule{Fault::mx_norm_scale,   {singleCoreM, singleCoreK, baseM, baseK, stepM, stepN, depthA1, iterateOrder}, {}, WHEN(p.mx && !is_mdl(p)), mx_norm_scale},
    Rule{Fault::batch_num,       {BatchNum}, {}, WHEN(p.iterates_batch() || p.needs_batch_num), batch_num},
    Rule{Fault::batch_l1,        kBases, kSingles | FieldSet{BatchNum}, WHEN(p.is_batched()), l1},
    Rule{Fault::batch_cut,       kSingles, {BatchNum}, WHEN(p.is_batched()), batch_cut},
    Rule{Fault::batch_int8_k,    kSingles, {BatchNum}, WHEN(p.is_batched()), batch_int8_k},
    Rule{Fault::batch_stride,    kSingles, {BatchNum}, WHEN(p.is_batched() && p.chip->matmul.long_rows_need_option), batch_stride},
    Rule{Fault::c32_rows,        {singleCoreN, baseN}, {}, WHEN(p.c.bits == 32 && stores_nd_through_ub(p)), c32_rows},
    Rule{Fault::c16_rows,        {singleCoreN, baseN}, {}, WHEN(p.c.bits == 16 && stores_nd_through_ub(p)), c16_rows},
    Rule{Fault::c8_rows,         {singleCoreN, baseN}, {}, WHEN(p.c.bits == 8 && stores_nd_through_ub(p)), c8_rows},
    Rule{Fault::int8_b_squares,  {singleCoreN, singleCoreK, baseN, baseK, stepN, stepKb}, {}, turns_int8_b, int8_b_squares},
    Rule{Fault::local_workspace, kSingles | kBases, kSteps | FieldSet{transLength}, writes_through_ub, local_workspace},
    // Where C is right, but the kernel reads too much or its debug build aborts.
    Rule{Fault::batch_bias,      {singleCoreN}, {BatchNum}, WHEN(p.is_batched() && p.bias.on), batch_bias},
    Rule{Fault::outer_empty_copy, {singleCoreM, singleCoreN, baseM, baseN, stepM, stepN}, {}, is_outer, outer_empty_copy},
    Rule{Fault::k_loops_tail,    kKSteps, {}, is_mdl, k_loops_tail},
    Rule{Fault::nbuf_tail,       {singleCoreK, baseK, stepKa}, {}, is_nbuffer33, nbuffer33_tail},
    Rule{Fault::l1_top,          kBases, kDepths, WHEN(l1_room(p) < p.capacity[Buffer::l1]), l1},
    Rule{Fault::l1_scales,       kBases, kDepths, WHEN(p.dequant != Dequant::tensor && allocates_column_scales(p)), l1},
    Rule{Fault::gemv16_l1,       kBases, kDepths | FieldSet{dbL0A}, is_gemv, gemv16_l1},
    Rule{Fault::bias16,          {singleCoreN, baseN}, {}, pads_bias, bias16},
    Rule{Fault::vector_ub,       {baseM, baseN}, {}, WHEN(p.vector.on), vector_ub},
};
// clang-format on
#undef WHEN
constexpr size_t kRuleCount = kRules.size();
static_assert(kRuleCount <= RuleSet().size(), "RuleSet has one bit for each rule");

// Calls take(rule's index, verdict, whether it had all that it reads) for each rule that applies, until it returns
// false.
template <typename Take>
bool run_rules(const Problem& problem, const Tiling& given, FieldSet known, bool wants_words, const Take& take) {
  // A value out of range is reported once, by `range`, and is unknown to the other rules.
  Tiling tiling = given;
  FieldSet usable = known;
#pragma GCC unroll 32
  for (const FieldRange& limit : kFieldRanges) {
    if (known.contains(limit.field) && limit.holds(given[limit.field])) continue;
    usable.erase(limit.field);
    tiling[limit.field] = limit.least;
  }
  if (problem.is_grouped()) tiling = as_dealt(problem, tiling);
  if (!known.contains(shareUbSize)) tiling.shareUbSize = 0;
  if (!known.contains(transLength)) tiling.transLength = 0;
  if (!known.contains(BatchNum)) tiling.BatchNum = 0;
  if (!known.contains(mxTypePara)) tiling.mxTypePara = 0;

    // Unrolled, each rule's constants fold and its functions are called directly.
#pragma GCC unroll 128
  for (size_t i = 0; i < kRuleCount; ++i) {
    const Rule& rule = kRules[i];
    if (rule.applies != nullptr && !rule.applies(problem)) continue;
    Verdict verdict(wants_words, rule.fault);
    const bool sees_raw_values = rule.test == range;
    if (sees_raw_values ? usable.bits != known.bits : usable.contains_all(rule.needs)) {
      rule.test(problem, sees_raw_values ? given : tiling, sees_raw_values ? known : usable, verdict);
    }
    if (!take(i, verdict, usable.contains_all(rule.needs | rule.also_reads))) return false;
  }
  return true;
}

}  // namespace

std::span<const Rule> tiling_rules() { return kRules; }

size_t rule_index(std::string_view id) { return std::ranges::find(kRules, id, &Rule::id) - kRules.begin(); }

Breaks breaks_of(const Problem& problem, const Tiling& tiling, FieldSet known) {
  Breaks breaks;
  run_rules(problem, tiling, known, false, [&](size_t index, const Verdict& verdict, bool /*complete*/) {
    if (verdict.severity() != Severity::none)
      (verdict.severity() == Severity::error ? breaks.errors : breaks.warnings)[index] = true;
    return true;
  });
  return breaks;
}

bool admits(const Problem& problem, const Tiling& tiling, const Breaks& allowed, FieldSet known) {
  return run_rules(problem, tiling, known, false, [&](size_t index, const Verdict& verdict, bool /*complete*/) {
    return verdict.severity() == Severity::none || (verdict.severity() == Severity::warning && allowed.warnings[index]);
  });
}

Judgement judge(const Problem& problem, const Tiling& tiling, FieldSet known) {
  Judgement judgement;
  run_rules(problem, tiling, known, true, [&](size_t index, const Verdict& verdict, bool complete) {
    if (verdict.severity() != Severity::none) {
      judgement.findings.push_back(verdict.finding());
    } else if (!complete) {
      judgement.unchecked.push_back(&kRules[index]);
    }
    return true;
  });
  return judgement;
}

}  // namespace tilingcalc
