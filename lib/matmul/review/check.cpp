#include "tilingcalc/matmul/review/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/matmul/review/assume.hpp"
#include "tilingcalc/matmul/review/repair.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"

namespace tilingcalc {
namespace {

void add_findings(const Request& request, const Problem& problem, bool brief, Checked& checked) {
  Record& record = checked.record;
  // What an earlier run said of the rules is said afresh; what it said of an operator's code still stands.
  std::erase_if(record.findings, [](const Finding& finding) {
    return finding.rule == kReplayRule || std::ranges::count(tiling_rules(), finding.rule, &Rule::id) != 0;
  });
  Judgement judgement = judge(problem, *record.tiling, record.known);
  if (!brief && !judgement.findings.empty()) {
    add_repairs({request, problem, *record.tiling, record.known, checked.ours}, judgement.findings);
  }
  std::ranges::move(judgement.findings, std::back_inserter(record.findings));
  std::ranges::move(kernel_refusals(problem), std::back_inserter(record.findings));
  std::ranges::stable_sort(record.findings, std::greater(), &Finding::severity);
  for (const Rule* rule : judgement.unchecked) {
    if (std::ranges::count(checked.unchecked, rule->id) == 0) checked.unchecked.emplace_back(rule->id);
  }
}

// The struct names no types, but shareL1Size gives their width away.
void note_other_width(Request request, const ProfilePtr& chip, Checked& checked) {
  const bool type_assumed = std::ranges::count(checked.assumed, "dtype_a", &Change::name) != 0 &&
                            std::ranges::count(checked.assumed, "dtype_b", &Change::name) != 0;
  if (!type_assumed || !checked.record.known.contains(Field::shareL1Size)) return;
  for (const Dtype dtype : {Dtype::int8, Dtype::float32, Dtype::int4}) {
    Tiling derived = *checked.complete;
    derive_fields(to_problem(request.set(Key::dtype_a, dtype).set(Key::dtype_b, dtype), chip), derived);
    if (derived.shareL1Size != checked.complete->shareL1Size || derived.shareL1Size == INT32_MAX) continue;
    checked.record.notes.push_back(fmt::format("shareL1Size {} is that of {}-bit inputs: if so, give --dtype {}",
                                               derived.shareL1Size, bits_of(dtype), name_of(dtype)));
  }
}

void note_conventions(const Problem& problem, Checked& checked) {
  Record& record = checked.record;
  std::vector<std::string> left = departures(problem, *checked.complete, record.known);
  if (record.known.contains_all(kChosenFields) || !left.empty()) record.conventional = left.empty();
  if (checked.ours && record.known.contains_all({Field::baseM, Field::baseN})) {
    const std::string block = block_departure(problem, *checked.complete, checked.ours->tiling);
    if (!block.empty()) left.push_back(block);
  }
  for (const std::string& departure : left) record.notes.push_back("unconventional: " + departure);
}

void compare_without_pins(const Request& request, const ProfilePtr& chip, Checked& checked) {
  Request unpinned = request;
  for (const AxisKeys& keys : kAxisKeys) unpinned.unset(keys.single).unset(keys.base);
  unpinned.unset(Key::used_cores).set(Key::traverse, Traverse::free);
  if (unpinned == request) return;
  if (const std::optional<Candidate> best = solve(to_problem(unpinned, chip)).best) {
    checked.ours = best;
    checked.ours_is_unpinned = true;
  }
}

void add_estimate(const Request& request, const Problem& problem, Checked& checked) {
  Record& record = checked.record;
  const Tiling& tiling =
      checked.complete.emplace(with_usual_values(problem, *record.tiling, record.known, checked.ours, checked.assumed));
  const Problem& run = checked.problem.emplace(as_run(problem, tiling));
  if (run.distribution != problem.distribution) {
    record.notes.emplace_back("blocks outnumber cores, so the estimate deals them out in turn (cyclic)");
  }
  record.estimate = estimate(run, tiling);
  record.buffer_use = buffer_use(run, tiling);
  if (!record.block_dim && record.known.contains(Field::usedCoreNum)) {
    record.block_dim = static_cast<uint32_t>(block_dim_for(*problem.chip, problem.mode, tiling.usedCoreNum));
  }
  note_other_width(request, problem.chip, checked);
  note_conventions(run, checked);
  if (checked.ours && checked.ours->tiling == tiling) compare_without_pins(request, problem.chip, checked);
}

std::vector<std::string> notes_on_known(const Problem& problem, Tiling tiling, FieldSet known) {
  if (!known.contains(Field::singleCoreK) || tiling.singleCoreK < 1) tiling.singleCoreK = narrow(problem.size[Axis::k]);
  if (!known.contains(Field::BatchNum)) tiling.BatchNum = 0;
  return notes_on(problem, tiling);
}

void check(const CheckOptions& options, const Request& implied, Checked& checked) {
  Record& record = checked.record;
  const Tiling unedited = *record.tiling;
  for (const Edit& edit : options.edits) {
    (*record.tiling)[edit.field] = edit.value;
    record.known.insert(edit.field);
    if (edit.field == Field::usedCoreNum) record.block_dim.reset();
  }
  Setting setting = setting_of(record, options.flags, implied, *options.targets);
  const Problem problem = to_problem(setting.request, setting.chip);
  if (!options.edits.empty()) {
    record.tiling = edited(problem, unedited, record.known, options.edits);
    record.measured.reset();
  }

  record.soc = setting.chip->name;
  record.request = setting.request;
  record.resolved = problem.resolved();
  record.estimate.reset();
  record.buffer_use.reset();
  record.conventional.reset();
  record.runners_up.clear();
  record.notes = std::move(setting.notes);
  std::ranges::move(notes_on_known(problem, *record.tiling, record.known), std::back_inserter(record.notes));
  checked.problem = problem;
  checked.assumed = std::move(setting.assumed);
  if (!options.brief) checked.ours = solve(problem).best;

  add_findings(setting.request, problem, options.brief, checked);
  if (in_range(*record.tiling, record.known)) add_estimate(setting.request, problem, checked);
}

}  // namespace

Problem as_run(Problem problem, const Tiling& tiling) {
  if (block_count(problem, tiling) > tiling.usedCoreNum) problem.distribution = Distribution::cyclic;
  return problem;
}

Checked check_tiling(Record record, const CheckOptions& options, const Request& implied) {
  Checked checked{std::move(record)};
  Record& result = checked.record;
  if (result.status == Status::invalid) return checked;
  try {
    if (result.tiling) check(options, implied, checked);
  } catch (const InputError& error) {
    result.status = Status::invalid;
    result.findings = {{std::string(kInputRule), Severity::error, error.what()}};
    return checked;
  }
  const Severity worst = worst_of(result.findings);
  if (worst == Severity::error || (options.strict && worst == Severity::warning)) {
    result.status = Status::failed;
  } else if (result.tiling) {
    result.status = Status::ok;
  }
  return checked;
}

}  // namespace tilingcalc
