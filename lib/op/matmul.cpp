#include "tilingcalc/op/matmul.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/matmul/host_setters.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"
#include "tilingcalc/op/builtin_matmul.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/submit_matmul.hpp"
#include "tilingcalc/op/tiling_key.hpp"

namespace tilingcalc {
namespace {

// What the vendor's setters would take wrongly or not at all.
void expect_expressible(const Request& request) {
  for (const Key key : {Key::dtype_a, Key::dtype_b, Key::dtype_c, Key::dtype_bias}) {
    if (to_api(request.get<Dtype>(key)) != matmul_tiling::DataType::DT_UNDEFINED) continue;
    throw InputError(name_of(key), "the Matmul API has no type " + request.text(key));
  }
  for (const auto& [computed, stored] :
       {std::pair{Key::m, Key::org_m}, {Key::n, Key::org_n}, {Key::k, Key::org_ka}, {Key::k, Key::org_kb}}) {
    if (request.get(stored) >= request.get(computed)) continue;
    throw InputError(fmt::format("{} {} is smaller than {} {}, which is a part of it", name_of(stored),
                                 request.get(stored), name_of(computed), request.get(computed)));
  }
}

void set_launch(Record& record, const Problem& problem, const Tiling& tiling, uint64_t key, uint32_t block_dim,
                uint64_t workspace) {
  const auto system = static_cast<uint64_t>(problem.chip->system_workspace);
  record.tiling = tiling;
  record.tiling_key = key;
  record.kernel = describe_tiling_key(key);
  record.block_dim = block_dim;
  record.workspace_sizes = {workspace};
  record.workspace_parts = {system, workspace - system, static_cast<uint64_t>(partial_sum_bytes(problem, tiling)),
                            static_cast<uint64_t>(dequant_slot_bytes(problem, tiling))};
}

}  // namespace

void set_launch(Record& record, const Problem& problem, const Tiling& tiling) {
  set_launch(record, problem, tiling, tiling_key_for(problem, tiling),
             block_dim_for(*problem.chip, problem.mode, tiling.usedCoreNum), workspace_for(problem, tiling));
}

Record run_matmul(const Request& request, const SearchOptions& search) {
  return run_matmul(target_of(request), request, search);
}

Record run_matmul(const Target& target, const Request& asked, const SearchOptions& search) {
  return review(submit_matmul(target, asked, search)).record;
}

Submission submit_matmul(const Target& target, const Request& asked, const SearchOptions& search) {
  const Request request = with_batch_folded(asked);
  Record record{.op = std::string(kMatmulType),
                .soc = target.chip->name,
                .request = with_defaults(request, *target.chip),
                .notes = target.notes};
  record.request.parse(Key::soc, record.soc).set(Key::mode, mode_of(record.request, *target.chip));
  expect_expressible(record.request);
  if (request.get(Key::m) != asked.get(Key::m)) {
    record.notes.emplace_back(
        "the batch shares one B, so its rows are folded into M; --batch-layout normal keeps it a batch");
  }

  register_builtin_matmul();
  TilingScope scope;
  scope.options = undescribed_keys(record.request);
  scope.search = search;
  scope.search.wants_estimates = scope.search.lists_requests = false;
  scope.search.answers = nullptr;
  const LaunchResult result = launch(describe_matmul(record.request), target.platform, target.compiled_json);
  TilingCall& call = scope.calls.at(0);
  if (!call.problem) throw InputError(call.answer.findings.at(0).message);

  Problem& problem = *call.problem;
  const std::optional<Candidate> ours = call.answer.best;
  if (search.involves_cann()) {
    // The operator's own setters carry only a part of the request, so CANN is asked with those that `explain` prints.
    call.request = record.request;
    call.setters = host_setters(problem);
    take_recorded_answer(call, search, record.soc);
    account_for_cann(scope.calls, search, record.soc, record);
  }
  std::ranges::move(call.answer.notes, std::back_inserter(record.notes));
  if (!call.answer.best) {
    record.resolved = problem.resolved();
    record.status = Status::failed;
    record.findings = std::move(call.answer.findings);
    if (call.cann_return) return {std::move(record)};
    if (!record.findings.empty()) record.findings.back().nearest = nearest_requests(request, problem.chip);
    std::ranges::move(notes_on(problem), std::back_inserter(record.notes));
    return {std::move(record)};
  }
  const Tiling tiling = call.cann_return ? call.answer.best->tiling : tiling_from_bytes(result.tiling_data);
  record.tiling = tiling;
  if (!call.cann_return) {
    set_launch(record, problem, tiling, *result.set.tiling_key, *result.set.block_dim, result.workspace_sizes.at(0));
  } else if (in_range(tiling, kAllFields)) {
    set_launch(record, problem, tiling);
  }
  record.measured = call.answer.measured;
  for (const Candidate& other : call.answer.runners_up)
    set_launch(record.runners_up.emplace_back(), problem, other.tiling);
  Submission submission{std::move(record), problem.chip};
  submission.subjects.push_back({"", request, std::move(problem), tiling, kAllFields, ours});
  return submission;
}

}  // namespace tilingcalc
