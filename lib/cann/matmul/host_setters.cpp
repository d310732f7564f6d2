#include "tilingcalc/cann/matmul/host_setters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/matmul/tiler_state.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"

namespace tilingcalc {
namespace {

template <typename... Arguments>
void add_call(Lines& lines, std::string_view setter, const Arguments&... arguments) {
  lines.push_back(fmt::format("tiler.{}({});", setter, join(Lines{fmt::format("{}", arguments)...})));
}

// For the setters whose every argument may be left unset.
void call_if_set(Lines& lines, std::string_view setter, const std::vector<int64_t>& values) {
  if (std::ranges::count(values, kNotSet) == std::ssize(values)) return;
  add_call(lines, setter, join(texts_of(values, [](int64_t value) { return std::to_string(value); })));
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
    lines = declare_platform_info("platform.GetSocVersion()", capacity[Buffer::l1], capacity[Buffer::l0c],
                                  capacity[Buffer::ub], chip.l0a_size, chip.l0b_size);
    lines.emplace_back("MultiCoreMatmulTiling tiler(info);");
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
    add_call(lines, fmt::format("Set{}Type", name_of(side)), api_name(operand.position), api_name(operand.format),
             cpp_value(to_api(operand.dtype)), operand.transposed);
    if (!problem.mx) continue;
    add_call(lines, fmt::format("SetScale{}Type", name_of(side)), api_name(operand.scale_position),
             api_name(operand.scale_format), operand.scale_transposed);
  }
  add_call(lines, "SetCType", api_name(problem.c.position), api_name(problem.c.format),
           cpp_value(to_api(problem.c.dtype)));
  if (problem.bias.on) {
    add_call(lines, "SetBiasType", api_name(problem.bias.position), api_name(Format::nd),
             cpp_value(to_api(problem.bias.dtype)));
  }
  add_call(lines, "EnableBias", problem.bias.on);
}

void set_shape(const Problem& problem, Lines& lines) {
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  const auto& [m, n, k] = static_cast<const std::array<int64_t, 3>&>(problem.size);
  add_call(lines, "SetOrgShape", a.org, b.org, a.org_k, b.org_k);
  add_call(lines, "SetShape", m, n, k);
  if (problem.batch_layout == BatchLayout::normal) {
    add_call(lines, "SetBatchInfoForNormal", a.batch, b.batch, m, n, k);
  } else if (problem.is_batched()) {
    for (size_t i = 0; i < problem.layouts.size(); ++i) {
      call_if_set(lines, fmt::format("Set{}Layout", "ABC"[i]), {problem.layouts[i].begin(), problem.layouts[i].end()});
    }
  }
  call_if_set(lines, "SetBatchNum", {unless(problem.batch_num, 0)});
}

void set_modes(const Problem& problem, Lines& lines) {
  const std::string schedule = cpp_value(static_cast<matmul_tiling::ScheduleType>(problem.schedule));
  const int type = problem.kernel_template == Template::mdl ? 1 : 0;
  if (needs_vector_nd2nz(problem)) {
    add_call(lines, "SetMatmulConfigParams", type, false, schedule, "MatrixTraverse::NOSET", true);
  } else if (problem.kernel_template != Template::mdl || problem.schedule != Schedule::inner) {
    add_call(lines, "SetMatmulConfigParams", type, false, schedule);
  }
  if (problem.traverse != Traverse::free)
    add_call(lines, "SetTraverse", "MatrixTraverse::FIRST" + upper_case(name_of(problem.traverse)));
  if (problem.hf32 || problem.mx)
    add_call(lines, "SetMadType", problem.mx ? "MatrixMadType::MXMODE" : "MatrixMadType::HF32");
  if (problem.dequant != Dequant::none && !problem.vector.on)
    add_call(lines, "SetDequantType", "DequantType::" + upper_case(name_of(problem.dequant)));
  if (problem.sparse) add_call(lines, "SetSparse", true);
  if (problem.split_k) add_call(lines, "EnableMultiCoreSplitK", true);
}

void set_limits(const Problem& problem, Lines& lines) {
  add_call(lines, "SetDim", pins_grid(problem) ? problem.pinned_cores : problem.cores);
  if (pins_grid(problem))
    call_if_set(lines, "SetSingleShape", per_axis([&](Axis axis) { return problem.single[axis].pin; }));
  call_if_set(lines, "SetSingleRange", range_of(problem.single, !pins_grid(problem)));
  call_if_set(lines, "SetAlignSplit", per_axis([&](Axis axis) { return unless(problem.align[axis], 1); }));
  call_if_set(lines, "SetFixSplit", per_axis([&](Axis axis) { return unless(problem.base[axis].pin, 0); }));
  call_if_set(lines, "SetSplitRange", range_of(problem.base, false));
}

}  // namespace

bool pins_grid(const Problem& problem) {
  return problem.pinned_cores != 0 && std::ranges::count(problem.single, 0, &SizeLimits::pin) == 0;
}

Lines host_setters(const Problem& problem) {
  Lines lines;
  construct(problem, lines);
  set_operands(problem, lines);
  set_shape(problem, lines);
  set_modes(problem, lines);
  set_limits(problem, lines);
  return lines;
}

}  // namespace tilingcalc
