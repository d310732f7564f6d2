#include "tilingcalc/report/explain/code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/report/explain/kernel_code.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kNotSet = -1;

using tilingcalc::api_name;

std::string api_name(Dtype dtype) {
  switch (dtype) {
    case Dtype::float32: return "DataType::DT_FLOAT";
    case Dtype::float64: return "DataType::DT_DOUBLE";
    case Dtype::boolean: return "DataType::DT_BOOL";
    default: return "DataType::DT_" + upper_case(name_of(dtype));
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
  if (problem.is_batched() && problem.batch_num == 0)
    lines.emplace_back("// The kernel loops over the matrices, so give `run` the flag --iterate-batch=0.");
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
  const bool shows_mix = problem.cores > problem.chip->cube_cores || has_operand_in_ub(problem);
  if (problem.mode == Mode::mix && !shows_mix) flags.emplace_back("--mode mix");
  if (problem.is_cyclic()) flags.emplace_back("--distribution cyclic");
  if (problem.is_grouped()) flags.emplace_back("--groups");
  if (problem.vector.on) flags.emplace_back("--dequant vector");
  if (problem.l2 != usual_l2(problem.is_grouped() ? 1 : problem.input[Side::b].batch))
    flags.emplace_back(problem.l2 == L2State::cold ? "--l2 cold" : "--l2 warm");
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

}  // namespace tilingcalc
