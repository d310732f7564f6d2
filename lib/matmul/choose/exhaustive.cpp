#include "tilingcalc/matmul/choose/exhaustive.hpp"

#include <fmt/core.h>

#include <numeric>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/l1_plans.hpp"
#include "tilingcalc/matmul/model/cost.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

std::vector<int64_t> every_cut(const Space& space, Axis axis) {
  const Problem& problem = space.problem;
  const SizeLimits& limits = problem.single[axis];
  if (limits.pin != 0) return {limits.pin};
  const int64_t size = problem.size[axis], step = cut_step(problem, axis), stride = std::lcm(step, kFractal);
  std::vector<int64_t> cuts{space.smallest.single(axis)};
  if (axis == Axis::k && !problem.split_k) return cuts;
  for (int64_t parts = 1; parts <= problem.cores; ++parts) cuts.push_back(single_for(problem, axis, parts, step));
  for (int64_t cut = round_up(limits.least, stride); cut < size && cut <= limits.most; cut += stride) {
    cuts.push_back(cut);
  }
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  std::erase_if(cuts, [&](int64_t cut) { return base_range(space, axis, cut).empty(); });
  return cuts;
}

// Largest first, which finds good tilings early.
std::vector<int32_t> every_base(const Space& space, Axis axis, int64_t single) {
  const SizeRange range = base_range(space, axis, single);
  const int64_t pin = space.problem.base[axis].pin;
  const int64_t step = pin != 0 ? pin : std::gcd(base_step(space.problem, axis), space.smallest.base(axis));
  std::vector<int32_t> bases;
  for (int64_t base = round_down(range.most, step); base >= range.least; base -= step) bases.push_back(narrow(base));
  return bases;
}

class Exhaustive {
 public:
  Exhaustive(const Space& space, Shortlist& shortlist)
      : space_(space), problem_(space.problem), rates_(space.rates), shortlist_(shortlist) {}

  void try_grids() {
    std::vector<std::pair<Cost, std::array<int32_t, 3>>> grids;
    const std::vector<int64_t> m_cuts = every_cut(space_, Axis::m), n_cuts = every_cut(space_, Axis::n);
    const int64_t most_blocks = space_.has_many_blocks() ? kSaturated : problem_.cores;
    for (const int64_t k : every_cut(space_, Axis::k)) {
      for (const int64_t m : m_cuts) {
        for (const int64_t n : n_cuts) {
          const std::array single{narrow(m), narrow(n), narrow(k)};
          set_singles(single);
          if (block_count(problem_, tiling_) <= most_blocks) grids.emplace_back(enter_grid(kGridEvaluations), single);
        }
      }
    }
    std::ranges::sort(grids);
    for (const auto& [bound, single] : grids) {
      if (is_beaten(bound)) break;
      set_singles(single);
      enter_grid(1);
      try_blocks();
    }
  }

 private:
  // What listing a grid and asking the rules count as, so that the limit holds memory and time alike.
  static constexpr int64_t kGridEvaluations = 100, kRuleEvaluations = 20;

  struct Option {
    Window window;
    Feed feed;
    int64_t bytes = 0;
  };

  void spend(int64_t evaluations) {
    evaluations_ += evaluations;
    if (evaluations_ <= kExhaustiveEvaluations) return;
    throw InputError(fmt::format("exhaustive: this request takes over {} evaluations; pin a size, or leave it out",
                                 kExhaustiveEvaluations));
  }

  bool is_beaten(Cost bound) {
    spend(1);
    return bound >= shortlist_.bar();
  }

  bool admits_blocks() {
    spend(kRuleEvaluations);
    return space_.may_admit(tiling_, kGridAndBaseFields);
  }

  bool fits(Buffer buffer, int64_t copies = 1) const {
    return product(bytes_in(buffer, problem_, tiling_), copies) <= problem_.capacity[buffer];
  }

  void set_singles(const std::array<int32_t, 3>& single) {
    tiling_.singleCoreM = single[0];
    tiling_.singleCoreN = single[1];
    tiling_.singleCoreK = single[2];
  }

  Cost enter_grid(int64_t evaluations) {
    spend(evaluations);
    tiling_.usedCoreNum = narrow(cores_for(problem_, tiling_));
    grid_ = grid_cost(rates_, {{tiling_.singleCoreM, tiling_.singleCoreN, tiling_.singleCoreK}}, tiling_.usedCoreNum);
    for (const Side side : kSides) least_[side] = least_feed(rates_, grid_, side);
    return least_cost(grid_, least_[Side::a] + least_[Side::b]);
  }

  void try_blocks() {
    PerAxis<std::vector<int32_t>> bases;
    for (const Axis axis : kAxes) bases[axis] = every_base(space_, axis, tiling_.single(axis));
    const int64_t c_blocks = problem_.schedule == Schedule::outer ? 2 : 1;
    for (const int32_t base_m : bases[Axis::m]) {
      for (const int32_t base_n : bases[Axis::n]) {
        tiling_.baseM = base_m;
        tiling_.baseN = base_n;
        tiling_.dbL0C = 1;
        if (!fits(Buffer::l0c, c_blocks)) continue;
        tiling_.dbL0C =
            fits(Buffer::l0c, 2 * c_blocks) && !mx_spills_in_l0c(problem_, tiling_.baseM, tiling_.baseN) ? 2 : 1;
        block_ = block_cost(rates_, grid_, base_m, base_n);
        if (is_beaten(least_cost(grid_, block_, least_[Side::a] + least_[Side::b]))) continue;
        for (const int32_t base_k : bases[Axis::k]) try_base_k(base_k);
      }
    }
  }

  bool fits_l0(int32_t buffers) {
    tiling_.dbL0A = tiling_.dbL0B = buffers;
    return fits(Buffer::l0a) && fits(Buffer::l0b) && std::ranges::none_of(kSides, [&](Side side) {
             return problem_.mx && scale_block_bytes(tiling_.base(side), tiling_.baseK) * buffers > kMxScaleL0Bytes;
           });
  }

  void try_base_k(int32_t base_k) {
    tiling_.baseK = base_k;
    spend(1);
    if (!fits_l0(2) && !fits_l0(1)) return;
    compute_ = compute_cost(rates_, grid_, block_, base_k, tiling_.dbL0A == 2, tiling_.dbL0C == 2);
    if (is_beaten(least_cost(grid_, block_, compute_, least_[Side::a] + least_[Side::b]))) return;
    is_judged_ = false;
    const SizeRange orders = order_range(problem_);
    for (int64_t order = orders.least; order <= orders.most; ++order) {
      tiling_.iterateOrder = narrow(order);
      if (!try_windows(outer_side(order))) return;
    }
  }

  // False when the rules refuse the base block itself.
  bool try_windows(Side outer) {
    const Side inner = other(outer);
    list_options(outer, outer, 1, outer_options_);
    int64_t listed_for = 0;
    for (const Option& first : outer_options_) {
      if (first.window.step != listed_for) list_options(inner, outer, listed_for = first.window.step, inner_options_);
      for (const Option& second : inner_options_) {
        const Cost cost = total_cost(grid_, block_, compute_, first.feed, second.feed);
        if (is_beaten(cost) || first.bytes + second.bytes > problem_.capacity[Buffer::l1]) continue;
        if (!std::exchange(is_judged_, true) && !admits_blocks()) return false;
        set_window(problem_, outer, first.window, tiling_);
        set_window(problem_, inner, second.window, tiling_);
        spend(kRuleEvaluations);
        if (space_.admits(tiling_)) shortlist_.offer({cost, cost, tiling_});
      }
    }
    return true;
  }

  // An operand's windows that fit L1 and might win, by step.
  void list_options(Side side, Side outer, int64_t other_step, std::vector<Option>& options) {
    options.clear();
    const int64_t count = ceil_div(tiling_.single(side), tiling_.base(side)), all_k = k_blocks(tiling_);
    const int64_t least = least_step(space_, side, outer, count);
    // Stands for any feed of the other operand.
    const Feed best_other{.time = least_[other(side)], .copies = kSaturated};
    const auto add = [&](const Window& window) {
      set_window(problem_, side, window, tiling_);
      const int64_t bytes = sum(l1_operand_bytes(problem_, tiling_, side), l1_scale_bytes(problem_, tiling_, side));
      if (bytes > problem_.capacity[Buffer::l1]) return false;
      const Feed feed = feed_cost(rates_, grid_, block_, compute_, side, window, other_step, outer);
      if (!is_beaten(total_cost(grid_, block_, compute_, feed, best_other))) options.push_back({window, feed, bytes});
      return true;
    };
    for (int64_t step = least; least != 0 && step <= std::max(least, count); ++step) {
      for (int64_t step_k = step > 1 && !rates_.norm ? all_k : 1; step_k <= all_k; ++step_k) {
        const int64_t copies = rates_.norm ? all_k : ceil_div(all_k, step_k);
        const int64_t most_factor = problem_.mx ? std::min(copies, kMaxMxFactor) : 1;
        if (!add({step, step_k, step * step_k})) break;
        for (int64_t factor = 2; factor <= most_factor && add({step, step_k, step * step_k, factor});) ++factor;
        for (int64_t factor = 1; factor <= most_factor && add({step, step_k, 2 * step * step_k, factor});) ++factor;
      }
    }
  }

  const Space& space_;
  const Problem& problem_;
  const Rates& rates_;
  Shortlist& shortlist_;
  int64_t evaluations_ = 0;

  Tiling tiling_;
  GridCost grid_;
  SidePair<Cost> least_{};
  BlockCost block_;
  ComputeCost compute_;
  bool is_judged_ = false;
  std::vector<Option> outer_options_, inner_options_;
};

}  // namespace

std::vector<Scored> choose_exhaustively(const Space& space, Shortlist best) {
  for (const Axis axis : kAxes) {
    const int64_t size = std::max(space.problem.size[axis], space.problem.single[axis].pin);
    if (size <= kExhaustiveAxis) continue;
    throw InputError(fmt::format("exhaustive: {} is {}, but this search takes at most {} on each axis", name_of(axis),
                                 size, kExhaustiveAxis));
  }
  Exhaustive(space, best).try_grids();
  return best.entries();
}

}  // namespace tilingcalc
