#include "tilingcalc/matmul/review/comparison.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/folded_batch.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/prices.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/cost.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {
namespace {

void note_conventions(const Subject& subject, Checked& checked) {
  const Tiling& tiling = *checked.complete;
  for (const std::string& departure : departures(*checked.problem, tiling, subject.known))
    checked.record.notes.push_back("unconventional: " + departure);

  // Only our own choice shows whether the fifth convention could have been kept.
  if (!subject.ours || !subject.known.contains_all({Field::baseM, Field::baseN})) return;
  const Tiling& ours = subject.ours->tiling;
  if (is_recommended_block(tiling.baseM, tiling.baseN) || !is_recommended_block(ours.baseM, ours.baseN)) return;
  const Rates rates = rates_of(*checked.problem);
  if (raised(cost_of(rates, tiling), kOtherBlockPrice) < cost_of(rates, ours)) return;
  checked.record.notes.push_back(
      fmt::format("the base block {} x {} is not estimated clearly better than the usual {} x {}", tiling.baseM,
                  tiling.baseN, ours.baseM, ours.baseN));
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
