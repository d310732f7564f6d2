#include <fmt/core.h>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/review/explain/work.hpp"
#include "tilingcalc/report/explain/code.hpp"

namespace tilingcalc {
namespace {

std::string kernel_name(Dtype dtype) {
  switch (dtype) {
    case Dtype::float16: return "half";
    case Dtype::float32: return "float";
    case Dtype::int4: return "int4b_t";
    case Dtype::float8_e4m3fn: return "fp8_e4m3fn_t";
    case Dtype::float8_e5m2: return "fp8_e5m2_t";
    case Dtype::float4_e2m1: return "fp4x2_e2m1_t";
    case Dtype::float4_e1m2: return "fp4x2_e1m2_t";
    default: return fmt::format("{}_t", name_of(dtype));
  }
}

int64_t matrices_at_once(const Problem& problem, const Tiling* tiling) {
  return tiling != nullptr ? batch_num_of(problem, *tiling) : problem.batch_num;
}

std::string input_type(const Problem& problem, Side side, const std::string& layout) {
  const Operand& operand = problem.input[side];
  const bool is_sparse = problem.sparse && side == Side::b;
  std::string positions = api_name(operand.position);
  if (problem.mx || is_sparse) positions += ", " + api_name(problem.mx ? operand.scale_position : Position::gm);
  const char* kind = problem.mx ? "MatmulTypeWithScale" : is_sparse ? "SparseMatmulType" : "MatmulType";
  // Left out, the scales' format and transposition would be the operand's.
  const std::string scales = problem.mx ? fmt::format(", TPosition::GM, {}, {}, TPosition::GM",
                                                      api_name(operand.scale_format), operand.scale_transposed)
                                        : "";
  return fmt::format("using {}Type = {}<{}, {}, {}, {}{}{}>;", name_of(side), kind, positions, api_name(operand.format),
                     kernel_name(operand.dtype), operand.transposed, scales, layout);
}

void declare_matmul(const Problem& problem, const Tiling* tiling, Lines& lines) {
  const Lines options = config_options(problem, tiling);
  std::string config = "CFG_" + upper_case(name_of(problem.kernel_template));
  if (!options.empty()) {
    lines.emplace_back("static constexpr MatmulConfig kConfig = [] {");
    lines.push_back(fmt::format("  MatmulConfig config = {};", config));
    for (const std::string& option : options) lines.push_back(fmt::format("  config.{};", option));
    lines.insert(lines.end(), {"  return config;", "}();"});
    config = "kConfig";
  }
  const char* policy =
      problem.mx ? ", MatmulCallBackFunc<nullptr, nullptr, nullptr>, Impl::Detail::MatmulWithScalePolicy" : "";
  lines.push_back(fmt::format("Matmul<AType, BType, CType, BiasType, {}{}> mm;", config, policy));
}

// The tiling holds the true sizes, and the kernel is told those of the NZ storage.
void set_padded_shape(const Problem& problem, Lines& lines) {
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  const auto padded = [](const Operand& operand, bool along_k) {
    return round_up(along_k ? operand.org_k : operand.org, nz_unit(operand, along_k));
  };
  const std::array stored{padded(a, false), padded(b, false), padded(a, true), padded(b, true)};
  if (stored == std::array{a.org, b.org, a.org_k, b.org_k}) return;
  lines.push_back(fmt::format("mm.SetOrgShape({}, {}, {}, {}, {});  // the inputs as NZ pads them, and C's true N",
                              stored[0], stored[1], stored[2], stored[3], b.org));
}

void call_kernel_setters(const Problem& problem, const Tiling& tiling, Lines& lines) {
  if (const int64_t bytes = local_workspace_bytes(problem, tiling); bytes != 0) {
    lines.push_back(
        fmt::format("mm.SetLocalWorkspace(workspace);  // a LocalTensor<uint8_t> of {} bytes in UB", bytes));
  }
  if (problem.is_grouped()) {
    lines.emplace_back("mm.SetOrgShape(group_rows, N, K);  // for each block, and before SetTensorA");
    lines.emplace_back("mm.SetSingleShape(m, n, K);        // the block's own sizes");
    return;
  }
  set_padded_shape(problem, lines);
  Lines tails;
  for (const Axis axis : kAxes) {
    const int64_t tail = problem.size[axis] % tiling.single(axis);
    if (tail != 0) tails.push_back(fmt::format("{} along {}", tail, name_of(axis)));
  }
  if (tails.empty()) return;
  lines.push_back(fmt::format("mm.SetTail(m, n, k);  // each block's own sizes: the last has {}", join(tails)));
}

}  // namespace

Lines operand_types(const Problem& problem, const Tiling* tiling) {
  const std::string layout =
      matrices_at_once(problem, tiling) != 0 ? ", LayoutMode::" + upper_case(name_of(problem.batch_layout)) : "";
  return {
      input_type(problem, Side::a, layout), input_type(problem, Side::b, layout),
      fmt::format("using CType = MatmulType<{}, {}, {}{}>;", api_name(problem.c.position), api_name(problem.c.format),
                  kernel_name(problem.c.dtype), layout.empty() ? "" : ", false" + layout),
      fmt::format("using BiasType = MatmulType<{}, {}, {}>;", api_name(problem.bias.position), api_name(Format::nd),
                  kernel_name(problem.bias.dtype))};
}

Lines config_options(const Problem& problem, const Tiling* tiling) {
  Lines options;
  if (has_long_rows(problem)) options.emplace_back("intrinsicsCheck = true");
  if (needs_vector_nd2nz(problem)) options.emplace_back("enVecND2NZ = true");
  // By default IterateBatch reads a row of bias for each matrix, and a request has one row for all.
  if (problem.bias.on && matrices_at_once(problem, tiling) != 0) options.emplace_back("isBiasBatch = false");
  if (problem.schedule != Schedule::outer) return options;
  options.emplace_back("scheduleType = ScheduleType::OUTER_PRODUCT");
  // The outer product takes its order from the config, and not from the tiling.
  if (tiling != nullptr)
    options.push_back(fmt::format("iterateOrder = IterateOrder::ORDER_{}", tiling->iterateOrder == 0 ? 'M' : 'N'));
  return options;
}

bool is_cube_only(const Problem& problem) {
  return problem.mode == Mode::cube && problem.chip->split_cores && !problem.vector.on && !problem.weight_only;
}

Lines kernel_duties(const Problem& problem, const Tiling* tiling) {
  Lines duties;
  const auto assume = [&](bool applies, std::string_view what) {
    if (applies) duties.emplace_back(what);
  };
  const int64_t batch_num = matrices_at_once(problem, tiling);
  const bool sums_parts = tiling != nullptr && splits_k(problem, *tiling);
  assume(problem.is_batched() && batch_num == 0, "compute the matrices one by one: IterateBatch fails with BatchNum 0");
  assume(batch_num != 0,
         fmt::format("call IterateBatch on at most {} neighbouring matrices at a time, which share the call's core",
                     batch_num));
  assume(problem.schedule == Schedule::nbuffer33, "use the NBuffer33 policy");
  assume(is_rewritten_as_nz(problem, Side::a) || is_rewritten_as_nz(problem, Side::b),
         "first rewrite inputs with misaligned rows as NZ, to come near the estimate");
  assume(problem.is_grouped(),
         "cut each group into blocks of baseM x singleCoreN, numbered through all groups with N fastest");
  if (const auto& layer = problem.weight_only; problem.expands_weight()) {
    duties.push_back(fmt::format("first expand the {} weight to {} in workspace, where the tiling's M is the layer's",
                                 name_of(layer->weight), name_of(layer->activation)));
  } else if (layer) {
    duties.push_back(
        fmt::format("first write each row of A as {0} rows of {1} (MSD), where the tiling's M is {0} times "
                    "the layer's",
                    layer->terms, name_of(layer->weight)));
  }
  assume(problem.vector.on, fmt::format("hand each base block of C to a vector core {}, which scales it and writes {}",
                                        problem.chip->matmul.fixpipe_reaches_ub ? "in UB" : "through workspace",
                                        name_of(problem.vector.dtype)));
  assume(problem.hf32, "turn HF32 on");
  assume(sums_parts && !problem.deterministic, "zero C, and add each part of K to it atomically");
  assume(sums_parts && problem.deterministic, "write each part of K to workspace, and sum the parts in order");
  assume(tiling != nullptr && call_count(problem, *tiling) > tiling->usedCoreNum,
         "loop: core i takes blocks i, i + usedCoreNum and so on");
  return duties;
}

Lines kernel_types(const Problem& problem, const Tiling* tiling) {
  Lines lines = operand_types(problem, tiling);
  if (is_cube_only(problem)) lines.insert(lines.begin(), "#define ASCENDC_CUBE_ONLY  // before lib/matmul_intf.h");
  declare_matmul(problem, tiling, lines);
  if (tiling != nullptr) call_kernel_setters(problem, *tiling, lines);
  for (const std::string& duty : kernel_duties(problem, tiling)) lines.push_back("// The kernel must " + duty + ".");
  return lines;
}

}  // namespace tilingcalc
