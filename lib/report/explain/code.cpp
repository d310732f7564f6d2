#include "tilingcalc/report/explain/code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/explain/work.hpp"
#include "tilingcalc/matmul/footprint.hpp"
#include "tilingcalc/matmul/grid.hpp"

namespace tilingcalc {
namespace {

using Lines = std::vector<std::string>;

constexpr int64_t kNotSet = -1;

std::string api_name(Position position) { return "TPosition::" + upper_case(name_of(position)); }
std::string api_name(Format format) { return "CubeFormat::" + upper_case(name_of(format)); }
std::string api_name(Dtype dtype) {
  switch (dtype) {
    case Dtype::float32: return "DataType::DT_FLOAT";
    case Dtype::float64: return "DataType::DT_DOUBLE";
    case Dtype::boolean: return "DataType::DT_BOOL";
    default: return "DataType::DT_" + upper_case(name_of(dtype));
  }
}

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

template <typename... Arguments>
void call(Lines& lines, std::string_view setter, const Arguments&... arguments) {
  lines.push_back(fmt::format("tiler.{}({});", setter, join(Lines{fmt::format("{}", arguments)...})));
}

// For the setters whose every argument may be left unset.
void call_if_set(Lines& lines, std::string_view setter, const std::vector<int64_t>& values) {
  if (std::ranges::count(values, kNotSet) == std::ssize(values)) return;
  Lines arguments;
  for (const int64_t value : values) arguments.push_back(std::to_string(value));
  call(lines, setter, join(arguments));
}

int64_t unless(int64_t value, int64_t usual) { return value == usual ? kNotSet : value; }

template <typename Read>
std::vector<int64_t> per_axis(const Read& read) {
  return {read(Axis::m), read(Axis::n), read(Axis::k)};
}

// The largest three, then the least three. With `holds_pins`, a pin is a range of one value.
std::vector<int64_t> range_of(const PerAxis<SizeLimits>& limits, bool holds_pins) {
  std::vector<int64_t> values;
  for (const auto bound : {&SizeLimits::most, &SizeLimits::least}) {
    for (const SizeLimits& limit : limits) {
      values.push_back(holds_pins && limit.pin != 0 ? limit.pin : unless(limit.*bound, SizeLimits{}.*bound));
    }
  }
  return values;
}

// SetBufferSpace only lowers a size, so the reserved bytes are asked for through PlatformInfo.
void construct(const Problem& problem, Lines& lines) {
  const Profile& chip = *problem.chip;
  const BufferBytes& capacity = problem.capacity;
  const int64_t usual_l1 = usual_capacity(chip, Key::l1_size), usual_ub = usual_capacity(chip, Key::ub_size);
  if (capacity[Buffer::l1] > usual_l1 || capacity[Buffer::ub] > usual_ub) {
    lines.push_back(
        fmt::format("MultiCoreMatmulTiling tiler(PlatformInfo{{platform.GetSocVersion(), {}, {}, {}, {}, {}}});",
                    capacity[Buffer::l1], capacity[Buffer::l0c], capacity[Buffer::ub], chip.l0a_size, chip.l0b_size));
  } else {
    lines.emplace_back("MultiCoreMatmulTiling tiler(platform);");
  }
  call_if_set(lines, "SetBufferSpace",
              {unless(std::min(capacity[Buffer::l1], usual_l1), usual_l1), unless(capacity[Buffer::l0c], chip.l0c_size),
               unless(std::min(capacity[Buffer::ub], usual_ub), usual_ub), unless(capacity[Buffer::bt], chip.bt_size)});
}

void set_operands(const Problem& problem, Lines& lines) {
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    call(lines, fmt::format("Set{}Type", name_of(side)), api_name(operand.position), api_name(operand.format),
         api_name(operand.dtype), operand.transposed);
    if (!problem.mx) continue;
    call(lines, fmt::format("SetScale{}Type", name_of(side)), api_name(operand.scale_position),
         api_name(operand.scale_format), operand.scale_transposed);
  }
  call(lines, "SetCType", api_name(problem.c.position), api_name(problem.c.format), api_name(problem.c.dtype));
  if (problem.bias.on) {
    call(lines, "SetBiasType", api_name(problem.bias.position), api_name(Format::nd), api_name(problem.bias.dtype));
  }
  call(lines, "EnableBias", problem.bias.on);
}

void set_shape(const Problem& problem, Lines& lines) {
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  const auto& [m, n, k] = static_cast<const std::array<int64_t, 3>&>(problem.size);
  call(lines, "SetOrgShape", a.org, b.org, a.org_k, b.org_k);
  call(lines, "SetShape", m, n, k);
  if (problem.batch_layout == BatchLayout::normal) {
    call(lines, "SetBatchInfoForNormal", a.batch, b.batch, m, n, k);
  } else if (problem.is_batched()) {
    for (size_t i = 0; i < problem.layouts.size(); ++i) {
      call_if_set(lines, fmt::format("Set{}Layout", "ABC"[i]), {problem.layouts[i].begin(), problem.layouts[i].end()});
    }
  }
  call_if_set(lines, "SetBatchNum", {unless(problem.batch_num, 0)});
}

// Without a fixpipe, only the vector unit turns an int8 C into ND.
bool needs_vector_nd2nz(const Problem& problem) {
  return !problem.chip->has_fixpipe && problem.c.bits == 8 && problem.c.format == Format::nd;
}

std::string api_name(Schedule schedule) {
  constexpr std::array kSchedules{"INNER_PRODUCT", "OUTER_PRODUCT", "N_BUFFER_33"};
  return fmt::format("ScheduleType::{}", kSchedules[static_cast<size_t>(schedule)]);
}

void set_modes(const Problem& problem, Lines& lines) {
  const int type = problem.kernel_template == Template::mdl ? 1 : 0;
  if (needs_vector_nd2nz(problem)) {
    call(lines, "SetMatmulConfigParams", type, false, api_name(problem.schedule), "MatrixTraverse::NOSET", true);
  } else if (problem.kernel_template != Template::mdl || problem.schedule != Schedule::inner) {
    call(lines, "SetMatmulConfigParams", type, false, api_name(problem.schedule));
  }
  if (problem.traverse != Traverse::free)
    call(lines, "SetTraverse", "MatrixTraverse::FIRST" + upper_case(name_of(problem.traverse)));
  if (problem.hf32 || problem.mx)
    call(lines, "SetMadType", problem.mx ? "MatrixMadType::MXMODE" : "MatrixMadType::HF32");
  if (problem.dequant != Dequant::none && !problem.vector.on)
    call(lines, "SetDequantType", "DequantType::" + upper_case(name_of(problem.dequant)));
  if (problem.sparse) call(lines, "SetSparse", true);
  if (problem.split_k) call(lines, "EnableMultiCoreSplitK", true);
}

// SetSingleShape also pins usedCoreNum and the other axes, so it serves only when they are all pinned.
bool pins_grid(const Problem& problem) {
  return problem.pinned_cores != 0 && std::ranges::count(problem.single, 0, &SizeLimits::pin) == 0;
}

void set_limits(const Problem& problem, Lines& lines) {
  call(lines, "SetDim", pins_grid(problem) ? problem.pinned_cores : problem.cores);
  if (pins_grid(problem))
    call_if_set(lines, "SetSingleShape", per_axis([&](Axis axis) { return problem.single[axis].pin; }));
  call_if_set(lines, "SetSingleRange", range_of(problem.single, !pins_grid(problem)));
  call_if_set(lines, "SetAlignSplit", per_axis([&](Axis axis) { return unless(problem.align[axis], 1); }));
  call_if_set(lines, "SetFixSplit", per_axis([&](Axis axis) { return unless(problem.base[axis].pin, 0); }));
  call_if_set(lines, "SetSplitRange", range_of(problem.base, false));
}

Lines without_setter(const Problem& problem) {
  Lines flags;
  if (problem.mode == Mode::mix && problem.cores <= problem.chip->cube_cores) flags.emplace_back("--mode mix");
  if (problem.is_cyclic()) flags.emplace_back("--distribution cyclic");
  if (problem.is_grouped()) flags.emplace_back("--groups");
  if (problem.vector.on) flags.emplace_back("--dequant vector");
  if (problem.l2 == L2State::cold) flags.emplace_back("--l2 cold");
  if (problem.deterministic) flags.emplace_back("--deterministic");
  if (problem.pinned_cores != 0 && !pins_grid(problem))
    flags.push_back(fmt::format("--used-cores {}", problem.pinned_cores));
  for (const Axis axis : kAxes) {
    // SetFixSplit refuses these.
    const int64_t pin = problem.base[axis].pin, unit = axis == Axis::k ? problem.input[Side::a].c0 : kFractal;
    if (pin % unit != 0) flags.push_back(fmt::format("{} {}", flag_of(kAxisKeys[axis].base), pin));
  }
  return flags;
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

void declare_matmul(const Problem& problem, Lines& lines) {
  Lines options;
  if (has_long_rows(problem)) options.emplace_back("intrinsicsCheck");
  if (needs_vector_nd2nz(problem)) options.emplace_back("enVecND2NZ");
  std::string config = "CFG_" + upper_case(name_of(problem.kernel_template));
  if (!options.empty()) {
    lines.emplace_back("static constexpr MatmulConfig kConfig = [] {");
    lines.push_back(fmt::format("  MatmulConfig config = {};", config));
    for (const std::string& option : options) lines.push_back(fmt::format("  config.{} = true;", option));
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

Lines host_calls(const Problem& problem) {
  Lines lines{"using namespace matmul_tiling;"};
  construct(problem, lines);
  set_operands(problem, lines);
  set_shape(problem, lines);
  set_modes(problem, lines);
  set_limits(problem, lines);
  if (const Lines flags = without_setter(problem); !flags.empty()) {
    lines.push_back(fmt::format("// The API has no setter for {}, so its tiling may differ.", join_or(flags)));
  }
  lines.emplace_back("optiling::TCubeTiling tiling;");
  lines.emplace_back("const int64_t status = tiler.GetTiling(tiling);  // 0, or -1 when there is no tiling");
  return lines;
}

Lines kernel_types(const Problem& problem, const Tiling* tiling) {
  Lines lines;
  if (problem.mode == Mode::cube && problem.chip->split_cores && !problem.vector.on) {
    lines.emplace_back("#define ASCENDC_CUBE_ONLY  // before lib/matmul_intf.h");
  }
  const int64_t batch_num = tiling != nullptr ? batch_num_of(problem, *tiling) : problem.batch_num;
  const std::string layout = batch_num != 0 ? ", LayoutMode::" + upper_case(name_of(problem.batch_layout)) : "";
  for (const Side side : kSides) lines.push_back(input_type(problem, side, layout));
  lines.push_back(fmt::format("using CType = MatmulType<{}, {}, {}{}>;", api_name(problem.c.position),
                              api_name(problem.c.format), kernel_name(problem.c.dtype),
                              layout.empty() ? "" : ", false" + layout));
  lines.push_back(fmt::format("using BiasType = MatmulType<{}, {}, {}>;", api_name(problem.bias.position),
                              api_name(Format::nd), kernel_name(problem.bias.dtype)));
  declare_matmul(problem, lines);
  if (tiling != nullptr) call_kernel_setters(problem, *tiling, lines);

  const auto assume = [&](bool applies, std::string_view what) {
    if (applies) lines.push_back(fmt::format("// The kernel must {}.", what));
  };
  const bool sums_parts = tiling != nullptr && splits_k(problem, *tiling);
  assume(problem.is_batched() && batch_num == 0, "compute the matrices one by one: IterateBatch fails with BatchNum 0");
  assume(batch_num != 0, fmt::format("call IterateBatch, on at most {} of the matrices at a time", batch_num));
  assume(problem.schedule == Schedule::outer, "set ScheduleType::OUTER_PRODUCT in its MatmulConfig");
  assume(problem.schedule == Schedule::nbuffer33, "use the NBuffer33 policy");
  assume(is_rewritten_as_nz(problem, Side::a) || is_rewritten_as_nz(problem, Side::b),
         "first rewrite inputs with misaligned rows as NZ, to come near the estimate");
  assume(problem.is_grouped(),
         "cut each group into blocks of baseM x singleCoreN, numbered through all groups with N fastest");
  assume(problem.vector.on, fmt::format("hand each base block of C to a vector core {}, which scales it and writes {}",
                                        problem.chip->matmul.fixpipe_reaches_ub ? "in UB" : "through workspace",
                                        name_of(problem.vector.dtype)));
  assume(problem.hf32, "turn HF32 on");
  assume(sums_parts && !problem.deterministic, "zero C, and add each part of K to it atomically");
  assume(sums_parts && problem.deterministic, "write each part of K to workspace, and sum the parts in order");
  assume(tiling != nullptr && product(block_count(problem, *tiling), problem.batch) > tiling->usedCoreNum,
         "loop: core i takes blocks i, i + usedCoreNum and so on");
  return lines;
}

}  // namespace tilingcalc
