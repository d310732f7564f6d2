#include "tilingcalc/runner/check_cubes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/review/assume.hpp"
#include "tilingcalc/matmul/review/check.hpp"
#include "tilingcalc/matmul/review/repair.hpp"
#include "tilingcalc/runner/find_cubes.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kIgnoredFailureRule = "get-tiling-ignored";

void add_once(std::vector<std::string>& notes, const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

std::string edits_of(const Tiling& answer, const Tiling& found) {
  std::vector<std::string> edits;
  for (const Field field : kFields) {
    if (found[field] != answer[field]) {
      edits.push_back(fmt::format("{} {} to {}", name_of(field), answer[field], found[field]));
    }
  }
  return join(edits);
}

// What a tiling that was filled by hand is taken to be for: its own sizes, in the type of the first input.
Request assumed_request(const Tiling& tiling, const OpDescription& op, const Profile& chip) {
  Request flags;
  if (!op.inputs.empty() && !op.inputs.front().empty()) flags.set(Key::dtype, op.inputs.front().front().dtype);
  if (tiling.usedCoreNum > chip.cube_cores && chip.split_cores) flags.set(Key::mode, Mode::mix);
  return setting_of(Record{.tiling = tiling}, flags, {}).request;
}

// A record of this one tiling.
Record judged(const Tiling& tiling, const Request& request, const Problem& problem,
              const std::optional<Candidate>& ours) {
  Record record{.request = with_defaults(request), .resolved = problem.resolved(), .tiling = tiling};
  record.findings = judge(problem, tiling).findings;
  if (!record.findings.empty()) add_repairs({request, problem, tiling, kAllFields, ours}, record.findings);
  if (in_range(tiling, kAllFields)) {
    const Problem run = as_run(problem, tiling);
    record.estimate = estimate(run, tiling);
    record.buffer_use = buffer_use(run, tiling);
  }
  return record;
}

Record judged(const Cube& cube, const OpDescription& op, const ProfilePtr& chip) {
  if (cube.call != nullptr) {
    const TilingCall& call = *cube.call;
    Record record = judged(cube.tiling, call.request, call.problem.value(), call.answer.best);
    const std::string edits = edits_of(call.answer.best.value().tiling, cube.tiling);
    if (!edits.empty())
      record.notes.push_back(fmt::format("{} was changed after GetTiling: {}", cube.place.name, edits));
    if (edits.empty()) record.measured = call.answer.measured;
    std::ranges::copy(call.answer.notes, std::back_inserter(record.notes));
    for (const Candidate& other : call.answer.runners_up) {
      if (edits.empty()) record.runners_up.push_back({.tiling = other.tiling, .estimate = other.estimate});
    }
    return record;
  }
  try {
    const Request request = assumed_request(cube.tiling, op, *chip);
    Record record = judged(cube.tiling, request, to_problem(request, chip), std::nullopt);
    for (Finding& finding : record.findings) finding.severity = Severity::warning;
    record.notes.push_back(fmt::format(
        "{} did not come from GetTiling; it is checked as a plain matmul of the first input's type, for warnings only",
        cube.place.name));
    return record;
  } catch (const InputError& error) {
    return {.tiling = cube.tiling,
            .notes = {fmt::format("{} did not come from GetTiling, and cannot be checked: {}", cube.place.name,
                                  error.what())}};
  }
}

Value listed(const Cube& cube) {
  Value entry;
  entry.add("offset", cube.place.offset);
  for (const Field field : kFields) entry.add(std::string(name_of(field)), cube.tiling[field]);
  return entry;
}

// An operator may try again after a failure. It has not, if its last call failed or a TCubeTiling is left empty.
void warn_of_ignored_failure(Record& record, std::span<const TilingCall> calls, bool has_empty_cube) {
  while (has_empty_cube && !calls.empty() && calls.back().answer.best) calls = calls.first(calls.size() - 1);
  if (calls.empty() || calls.back().answer.best) return;
  record.findings.push_back({std::string(kIgnoredFailureRule), Severity::warning,
                             "GetTiling returned -1, but the tiling function went on and reported success"});
  add_failed_call(record, calls, Severity::warning);
}

}  // namespace

void add_failed_call(Record& record, std::span<const TilingCall> calls, Severity severity) {
  if (calls.empty() || calls.back().answer.best) return;
  for (Finding finding : calls.back().answer.findings) {
    finding.severity = std::min(finding.severity, severity);
    finding.message = "GetTiling: " + finding.message;
    record.findings.push_back(std::move(finding));
  }
  for (const std::string& note : calls.back().notes) add_once(record.notes, note);
}

void check_cubes(Record& record, std::string_view data, const std::vector<CubePlace>& named,
                 std::span<const TilingCall> calls, const OpDescription& op, const ProfilePtr& chip) {
  std::vector<Cube> cubes = find_cubes(data, named, calls);
  const size_t empty_count = std::erase_if(cubes, [](const Cube& cube) { return cube.tiling == Tiling{}; });
  warn_of_ignored_failure(record, calls, empty_count > 0);

  Value list;
  for (const Cube& cube : cubes) {
    Record one = judged(cube, op, chip);
    for (Finding& finding : one.findings) {
      if (cubes.size() > 1) finding.message = cube.place.name + ": " + finding.message;
      record.findings.push_back(std::move(finding));
    }
    for (const std::string& note : cube.call != nullptr ? cube.call->notes : std::vector<std::string>()) {
      add_once(record.notes, note);
    }
    for (const std::string& note : one.notes) add_once(record.notes, note);
    if (cubes.size() > 1) {
      list.push(listed(cube));
      continue;
    }
    record.request = std::move(one.request);
    record.resolved = one.resolved;
    record.tiling = one.tiling;
    record.estimate = one.estimate;
    record.measured = one.measured;
    record.buffer_use = one.buffer_use;
    record.runners_up = std::move(one.runners_up);
    record.extras.add(extra::kTilingOffset, cube.place.offset);
  }
  if (!list.is_null()) record.extras.add(extra::kTilings, std::move(list));
  if (!calls.empty()) {
    record.notes.emplace_back("GetTiling here is tilingcalc's, not CANN's, so its choices may differ from CANN's");
  }
}

}  // namespace tilingcalc
