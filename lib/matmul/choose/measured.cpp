#include "tilingcalc/matmul/choose/measured.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"

namespace tilingcalc {
namespace {

// A tiling that needs a loop over blocks or a sum over K is for another kernel than one that has neither.
bool rules_out(const Finding& finding, const std::vector<Finding>& forced) {
  const bool needs_other_kernel = finding.rule == "grid" || finding.rule == "split-k";
  return finding.severity == Severity::error ||
         (needs_other_kernel && std::ranges::count(forced, finding.rule, &Finding::rule) == 0);
}

std::span<const TimedTiling> timings_of(const std::vector<TimedTiling>& timings, const Problem& problem) {
  const std::string kernel = kernel_identity(problem);
  return {std::ranges::lower_bound(timings, kernel, {}, &TimedTiling::kernel),
          std::ranges::upper_bound(timings, kernel, {}, &TimedTiling::kernel)};
}

// Says so if the request would have had timings with the other state of L2.
void note_other_l2(const std::vector<TimedTiling>& timings, Problem problem, Answer& answer) {
  const L2State asked = std::exchange(problem.l2, problem.l2 == L2State::cold ? L2State::warm : L2State::cold);
  const std::span<const TimedTiling> others = timings_of(timings, problem);
  if (others.empty()) return;
  answer.notes.push_back(
      fmt::format("{0} is not used, as it was timed with l2 {1} and this request has l2 {2}; give --l2 {1} to "
                  "use it, or time a new trial",
                  others.front().place, name_of(problem.l2), name_of(asked)));
}

// Our own choice, if nobody timed it, may really take its estimate plus the typical error.
double slowest_likely_us(const Estimate& estimate) {
  constexpr double kUncalibratedError = 0.3;
  return estimate.time_us * (1 + (estimate.calibrated ? estimate.typical_error : kUncalibratedError));
}

}  // namespace

std::string kernel_identity(const Problem& problem) {
  std::string text;
  const auto add = [&](auto... values) { ((text += std::to_string(static_cast<int64_t>(values)) + " "), ...); };
  for (const int64_t size : problem.size) add(size);
  for (const Operand& input : problem.input) {
    add(input.dtype, input.format, input.position, input.transposed, input.batch, input.org, input.org_k);
    if (problem.mx) add(input.scale_position, input.scale_format, input.scale_transposed);
  }
  add(problem.output_dtype(), problem.c.format, problem.c.position, problem.bias.on, problem.vector.bias.has_value());
  if (problem.bias.on) add(problem.bias.dtype, problem.bias.position);
  add(problem.hf32, problem.sparse, problem.deterministic, problem.dequant, problem.vector.per_token, problem.mode);
  add(problem.kernel_template, problem.schedule, problem.batch_layout, problem.batch_num, problem.l2);
  for (const Layout& layout : problem.layouts) add(layout[0], layout[1], layout[2], layout[3], layout[4]);
  if (const auto& layer = problem.weight_only)
    add(layer->activation, layer->weight, layer->weight_format, problem.antiquant_group);
  for (const int32_t rows : problem.group_rows) add(rows);
  return text;
}

std::vector<TimedTiling> merge_repeats(std::vector<TimedTiling> timings) {
  const auto what = [](const TimedTiling& timed) { return std::tie(timed.kernel, timed.chip, timed.tiling); };
  std::ranges::stable_sort(timings, {}, what);
  std::vector<TimedTiling> merged;
  for (auto next = timings.begin(); next != timings.end();) {
    TimedTiling& first = merged.emplace_back(*next);
    std::vector<double> times;
    for (; next != timings.end() && what(*next) == what(first); ++next) times.push_back(next->time_us);
    first.runs = std::ssize(times);
    first.time_us = median_of(std::move(times));
  }
  return merged;
}

void prefer_measured(const std::vector<TimedTiling>& timings, const Problem& problem, size_t top, Answer& answer) {
  const TimedTiling* fastest = nullptr;
  double own_us = 0;
  std::vector<std::string> left_out;
  const std::span<const TimedTiling> of_kernel = timings_of(timings, problem);
  if (of_kernel.empty()) return note_other_l2(timings, problem, answer);
  for (const TimedTiling& timed : of_kernel) {
    if (timed.chip != problem.chip->name) {
      left_out.push_back(fmt::format("{} was timed on {}", timed.place, timed.chip));
      continue;
    }
    const std::vector<Finding> findings = judge(problem, timed.tiling).findings;
    const auto reason =
        std::ranges::find_if(findings, [&](const Finding& finding) { return rules_out(finding, answer.findings); });
    if (reason != findings.end()) {
      left_out.push_back(fmt::format("{} breaks `{}`: {}", timed.place, reason->rule, reason->message));
      continue;
    }
    if (compare_chosen(timed.tiling, answer.best->tiling) == 0) own_us = timed.time_us;
    if (fastest == nullptr || timed.time_us < fastest->time_us) fastest = &timed;
  }

  const Estimate own_estimate = estimate(problem, answer.best->tiling);
  if (fastest != nullptr && own_us == 0 && fastest->time_us > slowest_likely_us(own_estimate)) {
    answer.notes.push_back(
        fmt::format("the fastest timed tiling, {}, took {}, so our untimed choice with an estimate of {} is kept",
                    fastest->place, format_time(fastest->time_us), format_time(own_estimate.time_us)));
  } else if (fastest != nullptr) {
    const Candidate own = std::exchange(*answer.best, {fastest->tiling, estimate(problem, fastest->tiling)});
    const auto is_fastest = [&](const Candidate& other) { return compare_chosen(other.tiling, fastest->tiling) == 0; };
    const bool is_own = is_fastest(own);
    std::erase_if(answer.runners_up, is_fastest);
    if (!is_own) answer.runners_up.insert(answer.runners_up.begin(), own);
    answer.runners_up.resize(std::min(answer.runners_up.size(), top - 1));
    answer.findings = judge(problem, fastest->tiling).findings;
    answer.measured = {fastest->time_us, fastest->runs, own_us};
    if (!is_own) answer.notes.clear();
  }
  if (left_out.empty()) return;
  answer.notes.push_back(fmt::format("{} of the tilings timed for this request {} left out; {}", left_out.size(),
                                     left_out.size() == 1 ? "was" : "were", left_out.front()));
}

}  // namespace tilingcalc
