#include "tilingcalc/runner/submit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/cann/template_key.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/sources.hpp"
#include "tilingcalc/runner/subjects.hpp"

namespace tilingcalc {
namespace {

std::vector<std::string> misread_attributes(const OperatorRun& run) {
  std::vector<std::string> sentences;
  for (const Misread& misread : run.result.misreads) {
    const Attribute& attribute = run.op.attributes[misread.attribute];
    sentences.push_back(fmt::format("attribute {} ({}) has type {}, but was read as {}", misread.attribute,
                                    in_quotes(attribute.name), type_name_of(attribute.value), misread.read_as));
  }
  return sentences;
}

void add_launch(Record& record, const LaunchResult& result) {
  const gert::TilingResults& set = result.set;
  record.tiling_key = set.tiling_key.value_or(0);
  record.block_dim = set.block_dim.value_or(0);
  record.workspace_sizes = result.workspace_sizes;
  const auto add_if_set = [&](const char* name, const auto& value) {
    if (value) record.extras.add(name, *value);
  };
  add_if_set("schedule_mode", set.schedule_mode);
  add_if_set("local_memory_size", set.local_memory_size);
  add_if_set("tiling_cond", set.tiling_cond);
  add_if_set("need_atomic", set.need_atomic);
  add_if_set("aicpu_block_dim", set.aicpu_block_dim);
  for (const auto& [name, dim] :
       {std::pair{"simt_block_dim", set.simt_block_dim}, {"simt_grid_dim", set.simt_grid_dim}}) {
    if (dim) record.extras.add(name, Value::list_of(std::array{dim->x, dim->y, dim->z}));
  }
  record.extras.add(extra::kTilingData, to_hex(result.tiling_data));
}

// The last call of GetTiling is the likely cause of a failure, if it failed too.
void add_failed_call(Record& record, std::span<const TilingCall> calls) {
  if (calls.empty() || calls.back().answer.best) return;
  for (Finding finding : calls.back().answer.findings) {
    finding.message = "GetTiling: " + finding.message;
    record.findings.push_back(std::move(finding));
  }
  record.notes.insert(record.notes.end(), calls.back().notes.begin(), calls.back().notes.end());
}

// An operator makes up for a failed call by getting a tiling of those matrices in some other way.
void note_ignored_failure(std::span<const TilingCall> calls, std::span<const FoundTiling> filled,
                          OperatorConduct& conduct) {
  if (!conduct.left_tiling_empty && !filled.empty()) return;
  for (const TilingCall& call : calls) {
    const auto stands_in = [&](const FoundTiling& found) {
      return call.problem && found.tiling.M == call.problem->input[Side::a].org &&
             found.tiling.N == call.problem->input[Side::b].org &&
             found.tiling.Ka == call.problem->input[Side::a].org_k;
    };
    if (call.answer.best) {
      if (!conduct.left_tiling_empty) conduct.ignored_failure.reset();
    } else if (std::ranges::none_of(filled, stands_in)) {
      conduct.ignored_failure = call.answer.findings.at(0).message;
    }
  }
}

void keep_lone_tiling(const FoundTiling& found, const OperatorRun& run, Submission& submission) {
  Record& record = submission.record;
  record.tiling = found.tiling;
  record.extras.add(extra::kTilingOffset, found.place.offset);
  if (submission.subjects.empty()) return;
  const Subject& subject = submission.subjects.front();
  record.request = with_defaults(subject.request);
  submission.is_piece = is_piece_of(subject.problem, run.op);
  if (!subject.ours || subject.ours->tiling != found.tiling) return;
  record.measured = found.call->answer.measured;
  for (const Candidate& other : found.call->answer.runners_up) record.runners_up.push_back({.tiling = other.tiling});
}

void list_tilings(std::span<const FoundTiling> filled, Submission& submission) {
  Value& list = submission.record.extras.add(extra::kTilings, Value::list());
  for (const FoundTiling& found : filled) {
    Value entry;
    entry.add("offset", found.place.offset);
    for (const Field field : kFields) entry.add(std::string(name_of(field)), found.tiling[field]);
    list.push(std::move(entry));
  }
}

}  // namespace

Submission submit_run(Record known, const OperatorRun& run) {
  Submission submission{.record = std::move(known), .chip = run.chip};
  Record& record = submission.record;
  OperatorConduct& conduct = submission.conduct.emplace();
  conduct.misread_attributes = misread_attributes(run);
  record.findings.insert(record.findings.end(), run.scope.findings.begin(), run.scope.findings.end());
  const std::vector<TilingCall>& calls = run.scope.calls;
  account_for_cann(calls, run.scope.search, run.chip->name, record);
  if (!run.result.ok()) {
    add_failed_call(record, calls);
    return submission;
  }

  const std::string& data = run.result.tiling_data;
  add_launch(record, run.result);
  const Decoded decoded = run.finder.decode(data);
  if (!decoded.fields.is_null()) record.extras.add(extra::kTilingFields, decoded.fields);
  std::vector<FoundTiling> filled = find_tilings(data, decoded.cubes, calls, input_sizes(run.op));
  const size_t empty = std::erase_if(filled, [](const FoundTiling& found) { return found.tiling == Tiling{}; });

  const gert::TilingResults& set = run.result.set;
  conduct.workspace_place = place_in(shown_path(set.workspace_file), set.workspace_line);
  if (const std::string why = why_no_kernel_has(*record.tiling_key, run.op.type, run.scope); !why.empty())
    conduct.unselected_key = fmt::format("no kernel has the tiling key {}: {}", *record.tiling_key, why);
  conduct.data_size = data.size();
  conduct.data_end = run.finder.data_end();
  conduct.called_get_tiling = !calls.empty();
  conduct.lost_its_tiling =
      !calls.empty() && calls.back().answer.best && data.find_first_not_of('\0') == std::string::npos;
  conduct.left_tiling_empty =
      decoded.cubes.empty() ? data.find(std::string(kTilingBytes, '\0')) != std::string::npos : empty != 0;
  note_ignored_failure(calls, filled, conduct);

  std::vector<std::string> notes;
  for (const FoundTiling& found : filled) {
    if (std::optional<Subject> subject = subject_of(found, run, notes))
      submission.subjects.push_back(std::move(*subject));
  }
  if (!calls.empty() && !run.scope.search.involves_cann())
    notes.emplace_back("GetTiling here is tilingcalc's, not CANN's, so its choices may differ from CANN's");
  for (std::string& note : notes) {
    if (std::ranges::count(record.notes, note) == 0) record.notes.push_back(std::move(note));
  }
  if (filled.size() == 1) keep_lone_tiling(filled.front(), run, submission);
  if (filled.size() > 1) list_tilings(filled, submission);
  return submission;
}

}  // namespace tilingcalc
