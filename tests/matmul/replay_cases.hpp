// Tilings to replay: written out by hand, chosen by the tiler, or drawn at random and kept when legal.
#pragma once

#include <random>
#include <string>

#include "common/random_requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::test {

// From "baseM=32 stepKa=4". One core takes the whole problem, and every other choice is 1, unless they are given.
inline Tiling tiling_of(const Problem& problem, std::string_view fields) {
  Tiling tiling;
  for (const Field field : kFields) tiling[field] = field != Field::iterateOrder && kChosenFields.contains(field);
  for (const Axis axis : kAxes) tiling[kSingleFields[axis]] = narrow(problem.size[axis]);
  derive_fields(problem, tiling);
  for (const std::string_view setting : split(fields, ' ')) {
    if (setting.empty()) continue;
    const std::vector<std::string_view> parts = split(setting, '=');
    tiling[find_field(parts.at(0)).value()] = narrow(parse_integer(parts.at(1), INT32_MIN, INT32_MAX));
  }
  return tiling;
}

inline std::string chosen_fields_text(const Tiling& tiling) {
  std::string text = "mxTypePara=" + std::to_string(tiling.mxTypePara);
  for (const Field field : kFields) {
    if (kChosenFields.contains(field)) text += " " + std::string(name_of(field)) + "=" + std::to_string(tiling[field]);
  }
  return text;
}

// Calls visit(problem, tiling) for those of `count` seeded requests that have a tiling.
template <typename Visit>
void for_each_chosen(uint64_t seed, int64_t largest, int count, const Visit& visit) {
  tools::RandomRequests requests(seed, largest);
  for (int i = 0; i < count; ++i) {
    const Request request = requests.next();
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    if (!answer.best) continue;
    INFO(tools::settings_text(request));
    INFO("chosen: " << chosen_fields_text(answer.best->tiling));
    visit(problem, answer.best->tiling);
  }
}

// The tiler avoids many small blocks, partial caches and the like; these tilings do not.
template <typename Visit>
void for_each_legal(uint64_t seed, int count, const Visit& visit) {
  std::mt19937_64 engine(seed);
  const auto up_to = [&](int64_t most) { return narrow(1 + static_cast<int64_t>(engine() % most)); };
  for_each_chosen(seed, 200, count, [&](const Problem& problem, Tiling tiling) {
    for (const Axis axis : kAxes) {
      tiling[kBaseFields[axis]] = narrow(base_step(problem, axis) * up_to(2));
      if (axis == Axis::k && !problem.split_k) continue;
      const int64_t share = round_up(ceil_div(problem.size[axis], up_to(2)), cut_step(problem, axis));
      tiling[kSingleFields[axis]] = narrow(std::min(share, problem.size[axis]));
    }
    for (const SideFields& fields : kSideFields) {
      tiling[fields.step] = up_to(2) == 1 ? 1 : up_to(3);
      tiling[fields.step_k] = up_to(2) == 1 ? narrow(k_blocks(tiling)) : up_to(4);
      tiling[fields.depth] = tiling[fields.step] * tiling[fields.step_k] * up_to(2);
    }
    tiling.iterateOrder = up_to(2) - 1;
    tiling.usedCoreNum = narrow(cores_for(problem, tiling));
    tiling.mxTypePara = mx_type_para({{{{up_to(3), up_to(2)}, {up_to(3), up_to(2)}}}});
    derive_fields(problem, tiling);
    // The model follows the documents, so it does not describe a kernel whose steps depart from its schedule's.
    const auto is_left_out = [](const Finding& finding) {
      return finding.severity == Severity::error || finding.rule == id_of(Fault::request);
    };
    if (std::ranges::any_of(judge(problem, tiling).findings, is_left_out)) return;
    INFO("drawn: " << chosen_fields_text(tiling));
    visit(problem, tiling);
  });
}

}  // namespace tilingcalc::test
