#include "tilingcalc/matmul/review/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/matmul/review/comparison.hpp"
#include "tilingcalc/matmul/review/launch_checks.hpp"
#include "tilingcalc/matmul/review/repair.hpp"
#include "tilingcalc/matmul/review/usual_values.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"

namespace tilingcalc {
namespace {

constexpr FieldSet kCutFields{Field::singleCoreM, Field::singleCoreN};

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

// What an earlier review said of an operator's conduct still stands, since it cannot be seen again.
void forget_earlier_review(Record& record) {
  std::erase_if(record.findings, [](const Finding& finding) {
    return finding.rule == id_of(Fault::replay) || is_launch_check(finding.rule) ||
           std::ranges::count(tiling_rules(), finding.rule, &Rule::id) != 0;
  });
  record.status = Status::ok;
  record.estimate.reset();
  record.piece_time_us.reset();
  record.buffer_use.reset();
  record.conventional.reset();
}

// When the tiling is our own choice, no other is better, and the way out is to ask for something else.
void add_ways_out(const Subject& subject, std::vector<Finding>& findings) {
  if (subject.ours && subject.ours->tiling == subject.tiling) {
    findings.back().nearest = nearest_requests(subject.request, subject.problem.chip, findings.back().severity);
  } else {
    add_repairs(subject, findings);
  }
}

void add_figures(const Problem& problem, const Tiling& tiling, FieldSet known, Record& record) {
  // Cores that are never started do no work, so the estimate shares the blocks among the others.
  Tiling launched = tiling;
  launched.usedCoreNum = narrow(cores_running(problem, tiling, record.block_dim));
  record.estimate = launched == tiling ? estimate(problem, tiling) : estimate(as_run(problem, launched), launched);
  record.buffer_use = buffer_use(problem, tiling);
  const bool is_conventional = departures(problem, tiling, known).empty();
  if (!is_conventional || known.contains_all(kChosenFields)) record.conventional = is_conventional;
}

void review_tiling(Subject& subject, const ReviewOptions& options, Checked& checked) {
  Record& record = checked.record;
  const Problem& problem = subject.problem;
  record.resolved = problem.resolved();
  if (record.request.has(Key::mode)) record.request.set(Key::mode, problem.mode);
  if (problem.weight_only && record.request.has(Key::distribution))
    record.request.set(Key::distribution, problem.distribution).set(Key::nd2nz, problem.nd2nz);
  for (std::string& note : notes_on(problem, subject.tiling, subject.known)) add_once(record.notes, std::move(note));

  Judgement judgement = judge(problem, subject.tiling, subject.known);
  const bool wants_ways_out = options.suggests && !judgement.findings.empty();
  const bool has_cuts = subject.known.contains_all(kCutFields);
  if (!subject.ours && (wants_ways_out || options.compares || !has_cuts)) subject.ours = solve(problem).best;
  if (wants_ways_out) add_ways_out(subject, judgement.findings);
  for (Finding& finding : judgement.findings) add_once(record.findings, std::move(finding));
  for (Finding& finding : kernel_refusals(problem)) add_once(record.findings, std::move(finding));
  for (const Rule* rule : judgement.unchecked) add_once(checked.unchecked, std::string(rule->id));

  if (!in_range(subject.tiling, subject.known)) {
    checked.problem = problem;
    if (options.replays) record.notes.emplace_back("not replayed: a field is out of range");
    return;
  }
  const Tiling& tiling = checked.complete.emplace(
      with_usual_values(problem, subject.tiling, subject.known, subject.ours, checked.assumed));
  const Problem& run = checked.problem.emplace(as_run(problem, tiling));
  if (run.distribution != problem.distribution)
    record.notes.emplace_back("blocks outnumber cores, so the estimate deals them out in turn (cyclic)");
  if (has_cuts) check_cores_started(run, tiling, record);
  if (subject.known.contains_all(kChosenFields)) check_operator_workspace(run, tiling, record);
  if (!record.block_dim && subject.known.contains(Field::usedCoreNum))
    record.block_dim = static_cast<uint32_t>(block_dim_for(*problem.chip, problem.mode, tiling.usedCoreNum));
  add_figures(run, tiling, subject.known, record);
  for (Record& other : record.runners_up) add_figures(problem, other.tiling.value(), kAllFields, other);
  if (options.replays) add_replay(record, run, tiling);
}

// Each tiling is reviewed alone. Nothing says how often the kernel uses each, so their times have no sum.
void review_several(std::vector<Subject>& subjects, const ReviewOptions& options, Record& record) {
  for (Subject& subject : subjects) {
    Checked one{{.block_dim = record.block_dim}};
    review_tiling(subject, options, one);
    for (Finding& finding : one.record.findings) {
      finding.message = subject.name + ": " + finding.message;
      record.findings.push_back(std::move(finding));
    }
    for (std::string& note : one.record.notes) add_once(record.notes, std::move(note));
    if (!one.record.estimate) continue;
    record.notes.push_back(fmt::format("{} alone is estimated at {}, which is not the operator's time", subject.name,
                                       format_time(one.record.estimate->time_us)));
  }
}

// The time of one piece is kept apart, so that nothing gates it or adds it up as the operator's.
void set_piece_apart(Record& record) {
  if (!record.estimate) return;
  record.piece_time_us = record.estimate->time_us;
  record.estimate.reset();
  record.notes.emplace_back(
      "the operator's inputs are larger than the matmul of its tiling, so the kernel must loop over pieces; the "
      "estimate is that of one piece, and not the operator's time");
}

}  // namespace

Problem as_run(Problem problem, const Tiling& tiling) {
  if (block_count(problem, tiling) > tiling.usedCoreNum) problem.distribution = Distribution::cyclic;
  return problem;
}

void apply_verdict(Record& record, bool strict) {
  const Severity worst = worst_of(record.findings);
  if (worst == Severity::error || (strict && worst == Severity::warning)) record.status = Status::failed;
}

Checked review(Submission submission, const ReviewOptions& options) {
  Checked checked{.record = std::move(submission.record), .assumed = std::move(submission.assumed)};
  Record& record = checked.record;
  if (record.status == Status::invalid) return checked;

  std::vector<Subject>& subjects = submission.subjects;
  if (!subjects.empty()) forget_earlier_review(record);
  check_launch(submission, record);
  if (subjects.size() == 1) {
    review_tiling(subjects.front(), options, checked);
    if (options.compares) compare_with_ours(subjects.front(), checked);
    if (submission.is_piece) set_piece_apart(record);
  } else {
    review_several(subjects, options, record);
  }

  std::ranges::stable_sort(record.findings, std::greater(), &Finding::severity);
  apply_verdict(record, options.strict);
  return checked;
}

}  // namespace tilingcalc
