#include "tilingcalc/report/ship/export_comments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/report/explain/code.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

Lines duties_of(const DynamicM& plan, std::span<const RangeOfM> ranges, const Problem& largest) {
  Lines duties;
  const auto add = [&](bool applies, const std::string& duty) {
    if (applies && std::ranges::count(duties, duty) == 0) duties.push_back(duty);
  };
  add(is_cube_only(largest), "define ASCENDC_CUBE_ONLY before lib/matmul_intf.h");
  add(true, "stay idle on a core that has no block: one from usedCoreNum on, or past the last block");
  add(true, "call SetSingleShape or SetTail with each block's real size: a tail is smaller, and the size persists");
  add(largest.is_cyclic(), "loop: core i takes blocks i, i + usedCoreNum and so on");
  add(largest.is_grouped(), "call SetOrgShape with the group's rows for each block, before SetTensorA");
  add(largest.input[Side::a].format == Format::nz || largest.input[Side::b].format == Format::nz,
      "call SetOrgShape with an NZ input's padded sizes, where those are not the true ones");
  add(plan.rows_per_m > 1, fmt::format("take the batch as one matrix of {} x M rows", plan.rows_per_m));
  int64_t local_workspace = 0;
  for (const RangeOfM& range : ranges) {
    for (const int64_t m : {range.first, range.last}) {
      const Problem problem = plan.problem_at(m);
      const Tiling tiling = plan.tiling_at(range.formula, m);
      for (const std::string& duty : kernel_duties(problem, &tiling)) add(true, duty);
      for (const std::string& option : config_options(problem, &tiling))
        add(true, "set " + option + " in its MatmulConfig");
      local_workspace = std::max(local_workspace, local_workspace_bytes(problem, tiling));
    }
  }
  add(local_workspace != 0, fmt::format("give SetLocalWorkspace {} bytes of UB", local_workspace));
  return duties;
}

// Says what the one kernel that serves these ranges must declare and do.
std::string kernel_comment(const DynamicM& plan, std::span<const RangeOfM> ranges, bool declares_types) {
  const Problem largest = plan.problem_at(ranges.back().last);
  Lines keys, duties = duties_of(plan, ranges, largest);
  for (const RangeOfM& range : ranges) {
    const std::string key = std::to_string(range.formula.tiling_key);
    if (std::ranges::count(keys, key) == 0) keys.push_back(key);
  }
  if (keys.size() > 1) duties.emplace_back("have a variant for each TilingKey, which here depends on M");
  std::string text;
  if (largest.weight_only) {
    text +=
        comment_line(fmt::format("M {} to {} takes the {} kernel, with TilingKey {}.", ranges.front().first,
                                 ranges.back().last, largest.expands_weight() ? "expanding" : "MSD", join_or(keys)));
  }
  if (!declares_types) {
    text += comment_line("The kernel's types, for CFG_" + upper_case(name_of(largest.kernel_template)) + ":");
    for (const std::string& type : operand_types(largest, nullptr)) text += comment_line("  " + type);
  }
  text += comment_line("The kernel must:");
  for (const std::string& duty : duties) text += comment_line("- " + duty + ".");
  return text;
}

}  // namespace

std::string origin_comment(std::span<const std::string> command) {
  return comment_line(fmt::format("Written by tilingcalc, tiler revision {}. To change it, run the command again:",
                                  kTilerRevision)) +
         comment_line("  " + shell_words(command));
}

std::string plan_comment(const DynamicM& plan, bool declares_types) {
  const int64_t first = plan.ranges.front().first, last = plan.ranges.back().last;
  const Problem largest = plan.problem_at(last);
  std::string title =
      fmt::format("M {}, N {}, K {} on {}", first == last ? std::to_string(last) : fmt::format("{} to {}", first, last),
                  largest.size[Axis::n], largest.size[Axis::k], plan.chip->name);
  append_word(title, settings_text(with_defaults(Request(plan.request).set(Key::m, last))), ": ");
  std::string text = comment_line(title + ".");
  if (first != last) {
    text += comment_line(fmt::format(
        "Every M was tested against the rules. Its estimate is at most {:.2f}% above that of its own best tiling.",
        100 * plan.worst_excess));
  }
  if (plan.measured != 0) {
    text += comment_line(fmt::format("For {} value{} of M, the tiling is the fastest one that was measured.",
                                     plan.measured, plan.measured == 1 ? "" : "s"));
  }
  // A weight-only layer changes its kernel along M, and the rows that each makes of a row tell them apart.
  for (auto start = plan.ranges.begin(), stop = start; start != plan.ranges.end(); start = stop) {
    while (stop != plan.ranges.end() && stop->formula.terms == start->formula.terms) ++stop;
    text += kernel_comment(plan, {start, stop}, declares_types);
  }
  return text;
}

std::string name_on_chip(const ExportedFunction& function, const DynamicM& plan) {
  return function.plans.size() == 1 ? function.name
                                    : identifier_from(function.name + "_" + lower_case(plan.chip->name));
}

void claim_name(std::set<std::string>& names, const std::string& name) {
  if (!names.insert(name).second)
    throw InputError(fmt::format("two things in the header would be called {}; rename one", name));
}

}  // namespace tilingcalc
