#include "tilingcalc/op/dynamic_m.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/model/cost.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/problem/weight_only.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/op/tiling_key.hpp"

namespace tilingcalc {
namespace {

// A range tries this many formulas, from the tilings of the nearest values of M.
constexpr size_t kFormulasAhead = 96, kFormulasTried = 128, kChangesSearched = 2048;

int64_t terms_per_row(const Problem& problem) { return problem.weight_only ? problem.weight_only->terms : 1; }

// Cuts a span of M into ranges that share a formula. First it tiles each M alone, which gives that M's own choice.
// Then each range takes the formula that reaches furthest from its first M.
class RangePlanner {
 public:
  RangePlanner(DynamicM& plan, const DynamicMOptions& options) : plan_(plan), options_(options) {}

  // Returns the sum of the own choices' costs, by which two plans for one span can be compared.
  int64_t run() {
    for (int64_t m = options_.first; m <= options_.last && plan_.failure.empty(); ++m) tile_alone(m);
    if (!plan_.failure.empty()) return kSaturated;
    plan_.measured = std::ssize(measured_);
    for (int64_t m = options_.first; m <= options_.last; m = plan_.ranges.back().last + 1) add_range(m);
    int64_t total = 0;
    for (const OwnChoice& own : own_) total = sum(total, own.cost);
    return total;
  }

 private:
  struct OwnChoice {
    Cost cost = 0;
    bool is_conventional = false;
  };
  // From this M on, the own choice is given by these formulas.
  struct Change {
    int64_t m = 0;
    std::vector<const TilingFormula*> formulas;
  };

  void tile_alone(int64_t m) {
    const Problem problem = plan_.problem_at(m);
    const Answer answer = solve(problem, options_.search);
    if (!answer.best || (!answer.findings.empty() && !answer.measured)) {
      plan_.failure = fmt::format("M = {} has no tiling{}: {}", m, answer.best ? " without a finding" : "",
                                  finding_text(answer.findings.front()));
      return;
    }
    const Tiling& tiling = answer.best->tiling;
    if (answer.measured) measured_[m] = tiling;
    own_.push_back({cost_of(rates_of(problem), tiling), is_conventional(problem, tiling)});
    std::vector<const TilingFormula*> formulas;
    for (const TilingFormula& formula : formulas_giving(problem, tiling, m)) {
      formulas.push_back(&*formulas_.insert(formula).first);
    }
    if (changes_.empty() || changes_.back().formulas != formulas) changes_.push_back({m, std::move(formulas)});
  }

  // A formula that gives this same tiling for every M.
  TilingFormula rigid_formula(const Problem& problem, const Tiling& tiling) const {
    TilingFormula formula{.fixed = tiling,
                          .m_unit = tiling.singleCoreM,
                          .cores_per_m_block = tiling.usedCoreNum,
                          .most_cores = tiling.usedCoreNum,
                          .workspace_per_row = partial_sum_bytes(problem, tiling) / problem.size[Axis::m],
                          .workspace_per_core = dequant_slot_bytes(problem, tiling) / tiling.usedCoreNum,
                          .fixed_workspace = weight_only_workspace(problem, tiling),
                          .terms = terms_per_row(problem),
                          .tiling_key = tiling_key_for(problem, tiling)};
    formula.fixed.singleCoreM = formula.fixed.usedCoreNum = 0;
    for (const Field field : plan_.row_fields) formula.fixed[field] = 0;
    return formula;
  }

  // The formulas that give this tiling at this M. There is always at least one.
  std::vector<TilingFormula> formulas_giving(const Problem& problem, const Tiling& tiling, int64_t m) const {
    const TilingFormula rigid = rigid_formula(problem, tiling);
    const int64_t m_blocks = ceil_div(problem.size[Axis::m], tiling.singleCoreM);
    TilingFormula formula = rigid;
    if (!problem.is_grouped() && problem.pinned_cores == 0) {
      const int64_t other_blocks = block_count(problem, tiling) / m_blocks;
      formula.cores_per_m_block =
          std::min(problem.cores, std::max(other_blocks, ceil_div(tiling.usedCoreNum, m_blocks)));
      if (m_blocks * formula.cores_per_m_block == tiling.usedCoreNum) formula.most_cores = problem.cores;
    }
    std::vector<TilingFormula> found;
    const auto offer = [&](int64_t parts, int64_t unit) {
      formula.m_parts = parts;
      formula.m_unit = unit;
      if (plan_.tiling_at(formula, m) == tiling && std::ranges::count(found, formula) == 0) found.push_back(formula);
    };
    if (tiling.singleCoreM % kFractal == 0) offer(0, tiling.singleCoreM);
    if (m_blocks <= problem.cores) {
      const Conventions conventions = conventions_of(problem);
      for (const int64_t unit : {conventions.cut[Axis::m], conventions.row_cut[Axis::m], int64_t{tiling.baseM}}) {
        offer(m_blocks, m_blocks == 1 ? 1 : std::max(unit, conventions.cut[Axis::m]));
      }
    }
    if (found.empty()) found.push_back(rigid);
    return found;
  }

  // By how much the formula's estimate exceeds this M's own. Empty when the formula does not serve this M.
  std::optional<double> excess_at(const TilingFormula& formula, int64_t m) const {
    const Tiling tiling = plan_.tiling_at(formula, m);
    if (const auto timed = measured_.find(m); timed != measured_.end()) {
      return timed->second == tiling ? std::optional(0.0) : std::nullopt;
    }
    const Problem problem = plan_.problem_at(m);
    if (terms_per_row(problem) != formula.terms) return std::nullopt;
    const OwnChoice& own = own_[m - options_.first];
    const double excess = static_cast<double>(cost_of(rates_of(problem), tiling)) / static_cast<double>(own.cost) - 1;
    // The margin keeps it within the tolerance for whoever compares the printed estimates, which are rounded.
    const bool serves = excess <= 0.99 * options_.tolerance && breaks_of(problem, tiling).none() &&
                        tiling_key_for(problem, tiling) == formula.tiling_key &&
                        weight_only_workspace(problem, tiling) <= formula.fixed_workspace &&
                        share_ub_size(problem, tiling) <= tiling.shareUbSize &&
                        (!own.is_conventional || is_conventional(problem, tiling));
    return serves ? std::optional(excess) : std::nullopt;
  }

  std::vector<const TilingFormula*> formulas_near(int64_t m) const {
    const size_t here = std::ranges::upper_bound(changes_, m, {}, &Change::m) - changes_.begin() - 1;
    std::vector<const TilingFormula*> near;
    const auto add = [&](const Change& change) {
      for (const TilingFormula* formula : change.formulas) {
        if (std::ranges::find(near, formula) == near.end()) near.push_back(formula);
      }
    };
    for (size_t i = here; i < std::min(changes_.size(), here + kChangesSearched) && near.size() < kFormulasAhead; ++i)
      add(changes_[i]);
    for (size_t i = here; i > 0 && here - i < kChangesSearched && near.size() < kFormulasTried; --i)
      add(changes_[i - 1]);
    return near;
  }

  void add_range(int64_t first) {
    RangeOfM range{first, first - 1};
    double range_excess = 0;
    for (const TilingFormula* formula : formulas_near(first)) {
      // Most formulas fail where the best so far ends, and then need no other test.
      if (range.last == options_.last || !excess_at(*formula, range.last + 1)) continue;
      double worst = 0;
      int64_t m = first;
      for (std::optional<double> excess; m <= options_.last && (excess = excess_at(*formula, m)); ++m) {
        worst = std::max(worst, *excess);
      }
      if (m - 1 <= range.last) continue;
      range = {first, m - 1, *formula};
      range_excess = worst;
    }
    if (range.last < first) throw std::logic_error(fmt::format("the tiling of M = {} does not serve it", first));
    plan_.worst_excess = std::max(plan_.worst_excess, range_excess);
    plan_.ranges.push_back(range);
  }

  DynamicM& plan_;
  const DynamicMOptions& options_;
  std::vector<OwnChoice> own_;
  std::map<int64_t, Tiling> measured_;
  std::set<TilingFormula> formulas_;
  std::vector<Change> changes_;
};

}  // namespace

Problem DynamicM::problem_at(int64_t m) const {
  Problem problem = to_problem(with_batch_folded(Request(request).set(Key::m, m)), chip);
  if (m == last_m) return problem;
  // A pin is meant for the large values of M. A smaller M gets the largest size that it can hold.
  int64_t &base = problem.base[Axis::m].pin, &single = problem.single[Axis::m].pin;
  base = std::min(base, largest_pin(problem, Side::a));
  single = std::min(single, problem.size[Axis::m]);
  return problem;
}

Tiling DynamicM::tiling_at(const TilingFormula& formula, int64_t m) const {
  const int64_t rows = m * rows_per_m * formula.terms;
  Tiling tiling = formula.fixed;
  for (const Field field : row_fields) tiling[field] = narrow(rows);
  tiling.singleCoreM =
      narrow(formula.m_parts == 0 ? formula.m_unit
                                  : std::min(rows, round_up(ceil_div(rows, formula.m_parts), formula.m_unit)));
  tiling.usedCoreNum =
      narrow(std::min(formula.most_cores, ceil_div(rows, tiling.singleCoreM) * formula.cores_per_m_block));
  return tiling;
}

DynamicM plan_dynamic_m(const Target& target, const Request& request, const DynamicMOptions& options) {
  expect_at_most(options.last - options.first + 1, kMostValuesOfM, "values of M in the range");
  DynamicM plan{Request(request).unset(Key::m), target.chip, options.last};
  // This throws for a request that the operator's setters would refuse.
  run_matmul(target, Request(request).set(Key::m, options.last));
  const Problem largest = plan.problem_at(options.last);
  if (largest.weight_only && request.has(Key::org_m))
    throw InputError("--org-m", "a weight-only layer's kernels change with M, so it cannot be exported with this");
  plan.rows_per_m = largest.size[Axis::m] / terms_per_row(largest) / options.last;
  if (const Problem smallest = plan.problem_at(options.first);
      smallest.size[Axis::m] != options.first * plan.rows_per_m * terms_per_row(smallest)) {
    throw InputError("the batch folds into M for only a part of the range; give --batch-layout normal");
  }
  if (!request.has(Key::org_m) || plan.rows_per_m > 1) plan.row_fields.push_back(Field::M);
  if (largest.is_batched() && !request.has(Key::layout_a)) plan.row_fields.push_back(Field::ALayoutInfoS);
  if (largest.is_batched() && !request.has(Key::layout_c)) plan.row_fields.push_back(Field::CLayoutInfoS1);

  DynamicMOptions quick = options;
  quick.search.top = 1;
  quick.search.wants_estimates = false;
  if (largest.schedule != Schedule::outer || largest.traverse != Traverse::free || options.first == options.last) {
    RangePlanner(plan, quick).run();
    return plan;
  }

  // The outer product's order is compiled into the kernel, so the whole span takes the better of the two.
  DynamicM other = plan;
  plan.request.set(Key::traverse, Traverse::m);
  other.request.set(Key::traverse, Traverse::n);
  const int64_t cost = RangePlanner(plan, quick).run();
  return RangePlanner(other, quick).run() < cost ? other : plan;
}

}  // namespace tilingcalc
