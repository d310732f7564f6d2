#include "tilingcalc/report/explain/code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

Lines without_setter(const Problem& problem) {
  Lines flags;
  const bool shows_mix = problem.cores > problem.chip->cube_cores || has_operand_in_ub(problem);
  if (problem.mode == Mode::mix && !shows_mix) flags.emplace_back("--mode mix");
  if (problem.is_cyclic()) flags.emplace_back("--distribution cyclic");
  if (problem.is_grouped()) flags.emplace_back("--groups");
  if (problem.weight_only) flags.emplace_back("a weight-only layer's vector stage");
  if (problem.vector.on && !problem.weight_only) flags.emplace_back("--dequant vector");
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
  std::ranges::move(host_setters(problem), std::back_inserter(lines));
  if (problem.is_batched() && problem.batch_num == 0)
    lines.emplace_back("// The kernel loops over the matrices, so give `run` the flag --iterate-batch=0.");
  if (const Lines flags = without_setter(problem); !flags.empty()) {
    lines.push_back(fmt::format("// The API has no setter for {}, so its tiling may differ.", join_or(flags)));
  }
  lines.emplace_back("optiling::TCubeTiling tiling;");
  lines.emplace_back("const int64_t status = tiler.GetTiling(tiling);  // 0, or -1 when there is no tiling");
  return lines;
}

}  // namespace tilingcalc
