#include "tilingcalc/matmul/review/explain/explanation.hpp"

#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {
namespace {

// A smaller promise from beyond the conventions is lost in the model's error.
constexpr double kNotableWideGain = 1.05;

std::vector<BufferContents> contents_of(const Problem& problem, const Tiling& tiling) {
  std::vector<BufferContents> buffers;
  for (const Buffer buffer : kBuffers) {
    const int64_t used = allocated_in(buffer, problem, tiling);
    if (used != 0) buffers.push_back({buffer, used, problem.capacity[buffer], items_in(buffer, problem, tiling)});
  }
  return buffers;
}

std::vector<Rival> rivals_of(const Checked& checked, const Assessed& subject, const SearchOptions& search) {
  const Problem asked = to_problem(checked.record.request, checked.problem->chip);
  const Answer answer = solve(asked, search);
  if (!answer.best) return {};

  std::vector<Rival> rivals;
  const auto add = [&](RivalKind kind, const Tiling& tiling, const Assessed& against) {
    if (tiling == subject.tiling) return;
    const Assessed assessed = assess(as_run(asked, tiling), tiling);
    const bool is_faster = assessed.estimate.time_us < against.estimate.time_us;
    rivals.push_back({kind, assessed, is_faster,
                      is_faster ? why_slower(against, assessed) : why_slower(assessed, against),
                      is_conventional(asked, tiling)});
  };
  add(RivalKind::ours, answer.best->tiling, subject);
  if (checked.ours_is_unpinned) add(RivalKind::unpinned, checked.ours->tiling, subject);
  const Assessed ours = assess(as_run(asked, answer.best->tiling), answer.best->tiling);
  for (const Candidate& runner_up : answer.runners_up) add(RivalKind::runner_up, runner_up.tiling, ours);
  if (search.wide || search.exhaustive) return rivals;
  const Candidate wide = solve(asked, {.wide = true}).best.value();
  if (wide.estimate.time_us * kNotableWideGain < ours.estimate.time_us) add(RivalKind::wide, wide.tiling, ours);
  return rivals;
}

}  // namespace

double Explanation::group_imbalance() const {
  const double mean = static_cast<double>(rows_computed(*problem)) / static_cast<double>(groups.size());
  return static_cast<double>(std::ranges::max(groups, {}, &GroupRow::rows).rows) / mean;
}

Explanation explain(Checked checked, const SearchOptions& search, Targets& targets) {
  Record& record = checked.record;
  if (!checked.problem && record.status != Status::invalid && record.request.has(Key::k)) {
    checked.problem = to_problem(record.request, targets.of(record.request)->chip);
  }
  Explanation explanation{.problem = checked.problem, .assumed = checked.assumed};
  if (checked.problem) {
    const Problem& problem = *checked.problem;
    explanation.roofline = roofline(problem);
    if (checked.complete) {
      explanation.subject = assess(problem, *checked.complete);
      explanation.buffers = contents_of(problem, *checked.complete);
      explanation.cores = core_rows(problem, *checked.complete);
      explanation.groups = group_table(problem, *checked.complete);
      explanation.rivals = rivals_of(checked, *explanation.subject, search);
    } else if (!record.tiling && is_supported(problem)) {
      explanation.buffers = contents_of(problem, smallest_tiling(problem).tiling);
    }
    explanation.advice = advice_for(record.request, problem.chip, record.findings);
  }
  explanation.record = std::move(record);
  return explanation;
}

}  // namespace tilingcalc
