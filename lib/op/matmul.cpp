#include "tilingcalc/op/matmul.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/footprint.hpp"
#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/nearest.hpp"
#include "tilingcalc/matmul/solve.hpp"
#include "tilingcalc/op/tiling_key.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {
namespace {

void expect_within_stored(const Request& request) {
  for (const auto& [computed, stored] :
       {std::pair{Key::m, Key::org_m}, {Key::n, Key::org_n}, {Key::k, Key::org_ka}, {Key::k, Key::org_kb}}) {
    if (request.get(stored) >= request.get(computed)) continue;
    throw InputError(fmt::format("{} {} is smaller than {} {}, which is a part of it", name_of(stored),
                                 request.get(stored), name_of(computed), request.get(computed)));
  }
}

}  // namespace

void set_launch(Record& record, const Problem& problem, const Tiling& tiling) {
  record.tiling_key = tiling_key_for(problem, tiling);
  record.kernel = describe_tiling_key(*record.tiling_key);
  record.block_dim = block_dim_for(*problem.chip, problem.mode, tiling.usedCoreNum);
  record.workspace_parts = {static_cast<uint64_t>(problem.chip->system_workspace),
                            static_cast<uint64_t>(operator_workspace(problem, tiling))};
  record.workspace_sizes = {record.workspace_parts->system + record.workspace_parts->op};
  record.tiling = tiling;
  record.buffer_use = buffer_use(problem, tiling);
}

Record run_matmul(const Request& request, const SearchOptions& search) {
  const Target& target = target_of(request);
  Record record{.op = "Matmul", .soc = target.chip->name, .request = with_defaults(request), .notes = target.notes};
  record.request.parse(Key::soc, record.soc);
  expect_within_stored(record.request);
  const Problem problem = to_problem(request, target.chip);
  Answer answer = solve(problem, search);
  record.resolved = problem.resolved();
  record.findings = answer.findings;
  for (std::string& note : notes_on(problem)) record.notes.push_back(std::move(note));
  if (!answer.best) {
    record.status = Status::failed;
    record.findings.back().nearest = nearest_requests(request, problem.chip);
    return record;
  }
  set_launch(record, problem, answer.best->tiling);
  record.estimate = answer.best->estimate;
  for (const Candidate& candidate : answer.runners_up) {
    set_launch(record.runners_up.emplace_back(Record{.estimate = candidate.estimate}), problem, candidate.tiling);
  }
  return record;
}

}  // namespace tilingcalc
