#include "tilingcalc/matmul/review/comparison.hpp"

#include "tilingcalc/core/folded_batch.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {
namespace {

void note_conventions(const Subject& subject, Checked& checked) {
  std::vector<std::string> left = departures(*checked.problem, *checked.complete, subject.known);
  if (subject.ours && subject.known.contains_all({Field::baseM, Field::baseN})) {
    const std::string block = block_departure(*checked.problem, *checked.complete, subject.ours->tiling);
    if (!block.empty()) left.push_back(block);
  }
  for (const std::string& departure : left) checked.record.notes.push_back("unconventional: " + departure);
}

// Makes our choice that of another request, if that one has a tiling.
bool choose_for(const Request& request, Checked& checked) {
  const Problem problem = to_problem(request, checked.problem->chip);
  const std::optional<Candidate> best = solve(problem).best;
  if (!best) return false;
  checked.ours = best;
  checked.our_problem = problem;
  return true;
}

}  // namespace

void compare_with_ours(const Subject& subject, Checked& checked) {
  checked.ours = subject.ours;
  if (checked.ours) checked.ours->estimate = estimate(subject.problem, checked.ours->tiling);
  checked.our_problem = subject.problem;
  if (!checked.complete) return;
  note_conventions(subject, checked);

  const Request folded = with_batch_folded(subject.request);
  if (folded.get(Key::m) != subject.request.get(Key::m) && choose_for(folded, checked)) {
    checked.record.notes.emplace_back("the batch shares one B, so our choice folds its rows into M");
  } else if (subject.ours && subject.ours->tiling == *checked.complete) {
    Request unpinned = subject.request;
    for (const AxisKeys& keys : kAxisKeys) unpinned.unset(keys.single).unset(keys.base);
    unpinned.unset(Key::used_cores);
    if (unpinned.has(Key::traverse)) unpinned.set(Key::traverse, Traverse::free);
    checked.ours_is_unpinned = unpinned != subject.request && choose_for(unpinned, checked);
  }
}

}  // namespace tilingcalc
