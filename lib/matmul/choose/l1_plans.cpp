// The chooser's list of the ways to feed a base block through L1.
//
// A *strip* of an operand is one base block along its M or N by all of the core's K. An operand is either *kept*, so
// that its window in L1 holds whole strips, or *streamed*, so that its window holds part of one.
#include <algorithm>

#include "tilingcalc/matmul/choose/ladder.hpp"
#include "tilingcalc/matmul/choose/lists.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

class L1Planner {
 public:
  L1Planner(const Space& space, Tiling tiling, int64_t rounds)
      : space_(space),
        problem_(space.problem),
        base_k_(tiling.baseK),
        last_k_((problem_.size[Axis::k] - 1) % tiling.singleCoreK + 1),
        k_blocks_(k_blocks(tiling)),
        rounds_(rounds),
        room_(l1_room_for_inputs(problem_, tiling)) {
    plan_.apply(problem_, tiling);
    for (const Side side : kSides) measure(side, tiling);
    plans_.reserve(8);
  }

  std::vector<L1Plan> plans() && {
    const SizeRange orders{problem_.traverse == Traverse::n ? 1 : 0, problem_.traverse == Traverse::m ? 0 : 1};
    for (int64_t order = orders.least; order <= orders.most && room_ >= 0; ++order) {
      const Side outer = plan_.outer = outer_side(order), inner = other(outer);
      if (space_.is_exhaustive()) pair_all_windows();
      const int64_t outer_strips = operands_[outer].strips, inner_strips = operands_[inner].strips;
      // The other schedules keep all of K in L1.
      const bool may_stream = problem_.schedule == Schedule::inner;
      const bool both_have_strips = outer_strips > 1 && inner_strips > 1, tries_all = space_.has_long_lists();
      // When both operands stream, the order matters only to what L2 misses.
      const bool order_matters = both_have_strips && space_.rates.input[inner].stream.later_miss != 0;
      if (may_stream && (order == orders.least || order_matters)) stream({{true, true}}, room_);
      // Keeping an operand saves loads only if it meets more than one strip of the other.
      if (may_stream && (inner_strips > 1 || tries_all)) keep_one(outer, 1);
      if (may_stream && outer_strips > 1 && (orders.least == orders.most || tries_all)) keep_one(inner, inner_strips);
      // The vendor recommends copies of at least this size, so shorter strips may be better copied together.
      constexpr int64_t kLeastGoodCopy = int64_t{16} * 1024;
      const bool has_short_strips = outer_strips > 1 && operands_[outer].bytes * k_blocks_ < kLeastGoodCopy;
      if (!may_stream || both_have_strips || has_short_strips || tries_all) keep_both();
    }
    return std::move(plans_);
  }

 private:
  // What an operand takes of L1.
  struct Demand {
    // These are for each base block, and the first includes the second.
    int64_t bytes = 0, scale_bytes = 0;
    int64_t strips = 1;
    // The most that one copy can bring: base blocks along K, and strips.
    int64_t most_step_k = 0, most_strips = 0;
    // Windows along K keep the fourth convention at multiples of this.
    int64_t piece = 1;
  };

  // The tiling's windows are one base block each.
  void measure(Side side, const Tiling& tiling) {
    const Operand& operand = problem_.input[side];
    Demand& demand = operands_[side];
    // Some footprints are the same whatever the window.
    const bool is_fixed =
        operand.position == Position::tscm || (problem_.schedule == Schedule::nbuffer33 && side == Side::a);
    const int64_t bytes = l1_operand_bytes(problem_, tiling, side), scales = l1_scale_bytes(problem_, tiling, side);
    demand.scale_bytes = operand.scale_position == Position::tscm ? 0 : scales;
    demand.bytes = (is_fixed ? 0 : bytes) + demand.scale_bytes;
    room_ = std::max<int64_t>(-1, room_ - (sum(bytes, scales) - demand.bytes));
    demand.strips = ceil_div(tiling.single(side), tiling.base(side));
    demand.most_step_k = std::min(k_blocks_, (operand.k_inner ? kMaxWindowColumns : kMaxWindowRows) / base_k_);
    demand.most_strips = kMaxWindowRows / tiling.base(side);
    if (operand.k_inner) demand.piece = space_.conventions.row_piece[Axis::k];
    while (demand.most_step_k > 1 && !fits_ub(space_, tiling, base_k_, side, demand.most_step_k)) {
      demand.most_step_k = power_of_two_in(demand.most_step_k - 1);
    }
    if (demand.most_step_k < k_blocks_) demand.most_strips = 0;
    while (demand.most_strips > 1 && !fits_ub(space_, tiling, base_k_, side, demand.most_strips * k_blocks_)) {
      demand.most_strips = power_of_two_in(std::min(demand.most_strips - 1, demand.strips));
    }
  }

  int64_t bytes_taken(Side side) const { return product(plan_.windows[side].depth, operands_[side].bytes); }

  // The least stepM or stepN that the schedule allows. It is 0 if none will do.
  int64_t least_step(Side side) const {
    const int64_t strips = operands_[side].strips;
    if (problem_.schedule == Schedule::nbuffer33 && side == Side::a) return strips;
    if (problem_.schedule == Schedule::outer && side == plan_.outer) return space_.typical && strips == 1 ? 0 : 2;
    return 1;
  }

  // A window has no use for a second buffer if nothing follows it.
  Window window_of(Side side, int64_t strips, int64_t step_k, int64_t buffers) const {
    const bool is_last = step_k == k_blocks_ && strips >= operands_[side].strips && rounds_ == 1;
    return {strips, step_k, strips * step_k * (is_last ? 1 : buffers)};
  }

  // Gives an operand a window of up to so many strips, in two buffers if they fit `room`. False if none fits.
  bool keep(Side side, int64_t strips, int64_t room) {
    const Demand& demand = operands_[side];
    const int64_t fitting = room / std::max<int64_t>(1, demand.bytes * k_blocks_);
    const int64_t least = least_step(side);
    strips = std::max(least, std::min({strips, demand.strips, demand.most_strips, fitting}));
    plan_.windows[side] = window_of(side, strips, k_blocks_, 2 * strips <= fitting ? 2 : 1);
    return least != 0 && strips <= std::min(fitting, demand.most_strips);
  }

  // The kept operand leaves the other room for two windows of a usual length, or else of one base block.
  void keep_one(Side kept, int64_t strips) {
    constexpr int64_t kUsualStepK = 4;
    const Side streamed = other(kept);
    const SidePair<bool> streams{{streamed == Side::a, streamed == Side::b}};
    for (const int64_t step_k : {kUsualStepK, int64_t{1}}) {
      if (!keep(kept, strips, room_ - 2 * step_k * operands_[streamed].bytes)) continue;
      stream(streams, room_ - bytes_taken(kept));
      if (!space_.has_long_lists()) break;
    }
  }

  // Either all of the inner operand is kept, or it is loaded again for each window of the outer one.
  void keep_both() {
    const Side outer = plan_.outer, inner = other(outer);
    const int64_t outer_strip = product(operands_[outer].bytes, k_blocks_), all = operands_[inner].strips;
    for (int64_t inner_strips = all; inner_strips > 0; inner_strips = next_strips(inner_strips)) {
      if (!keep(inner, inner_strips, room_ - std::min(room_, outer_strip))) return;
      inner_strips = std::min(inner_strips, plan_.windows[inner].step);
      const int64_t room = room_ - bytes_taken(inner), fitting = room / std::max<int64_t>(1, outer_strip);
      const int64_t most = std::min(fitting, operands_[outer].strips);
      const int64_t usual = inner_strips == all && all > 1 ? 1 : most == operands_[outer].strips ? most : most / 2;
      if (keep(outer, usual, room)) add_plan();
      for (int64_t strips = most; strips > 0 && space_.has_long_lists(); strips = next_strips(strips)) {
        if (strips != usual && keep(outer, strips, room)) add_plan();
      }
    }
  }

  int64_t next_strips(int64_t strips) const {
    return space_.has_long_lists() ? power_of_two_in(strips - 1) : strips > 1 ? 1 : 0;
  }

  // Adds a plan for each length of window that the streamed operands may have within `room`.
  void stream(SidePair<bool> streams, int64_t room) {
    const bool a_is_heavier = operands_[Side::a].bytes > operands_[Side::b].bytes;
    const Side heavy = streams[Side::a] && (a_is_heavier || !streams[Side::b]) ? Side::a : Side::b,
               light = other(heavy);
    const int64_t bytes = std::max<int64_t>(1, operands_[heavy].bytes + (streams[light] ? operands_[light].bytes : 0));
    const int64_t longest =
        std::min(operands_[heavy].most_step_k, operands_[streams[light] ? light : heavy].most_step_k);
    // A shorter window lets the cube start sooner, which gains little once a core makes this many copies.
    constexpr int64_t kManyCopies = 24;
    const int64_t c_blocks = product(rounds_, operands_[Side::a].strips, operands_[Side::b].strips);
    for (int64_t buffers = 2; buffers >= (space_.has_long_lists() || !space_.conventions.doubles_l1 ? 1 : 2);
         --buffers) {
      const int64_t most = std::min(longest, room / (buffers * bytes));
      // Norm copies block by block whatever the step, which only sizes its cache.
      const bool starts_at_most = most == k_blocks_ || space_.rates.norm || space_.has_long_lists();
      for (int64_t step_k = starts_at_most ? most : power_of_two_in(most); step_k > 0; step_k = next_step_k(step_k)) {
        plan_.windows[heavy] = window_of(heavy, 1, step_k, buffers);
        streams[light] ? stream_light(light, step_k, buffers, (room - bytes_taken(heavy)) / buffers) : add_plan();
        if (!space_.has_long_lists() && product(c_blocks, ceil_div(k_blocks_, step_k)) >= kManyCopies) break;
      }
    }
  }

  int64_t next_step_k(int64_t step_k) const {
    if (space_.rates.norm) return 0;
    return std::max(power_of_two_in(step_k - 1), space_.has_long_lists() ? step_k * 3 / 4 : 0);
  }

  // The lighter operand's window may span several of the other's, if they go evenly into every core's K. Tuning
  // on a device lets it span two at most, or all of K.
  void stream_light(Side light, int64_t step_k, int64_t buffers, int64_t buffer_room) {
    const Demand& demand = operands_[light];
    const int64_t bytes = std::max<int64_t>(1, demand.bytes);
    const int64_t loads = ceil_div(k_blocks_, step_k), last_loads = ceil_div(last_k_, step_k * base_k_);
    const int64_t most =
        std::min(buffer_room / bytes, demand.most_step_k == k_blocks_ ? kSaturated : demand.most_step_k);
    int64_t longest = std::min(loads, most / step_k);
    if (!space_.has_long_lists()) {
      const int64_t as_heavy = std::min(longest, operands_[other(light)].bytes / bytes);
      longest = as_heavy == loads ? loads : std::min<int64_t>(as_heavy, 2);
    }
    for (int64_t span = std::max<int64_t>(1, longest); span > 0; span = std::min<int64_t>(span - 1, 2)) {
      while (loads % ceil_div(loads, span) != 0 || last_loads % ceil_div(last_loads, span) != 0) --span;
      plan_.windows[light] = window_of(light, 1, std::min(k_blocks_, span * step_k), buffers);
      add_plan();
      if (span <= 2 && !space_.has_long_lists()) break;
    }
  }

  // Every window of an operand that fits L1 once, the largest first. MDL keeps several strips only if they are whole.
  std::vector<Window> all_windows(Side side) const {
    const Demand& demand = operands_[side];
    const int64_t fitting = room_ / std::max<int64_t>(1, demand.bytes);
    const int64_t least = least_step(side);
    const int64_t most = space_.rates.norm && side != plan_.outer ? least : std::max(least, demand.strips);
    std::vector<Window> windows;
    for (int64_t step = most; step >= least && least != 0; --step) {
      const int64_t shortest = step > 1 && !space_.rates.norm ? k_blocks_ : 1;
      for (int64_t step_k = std::min(k_blocks_, fitting / step); step_k >= shortest; --step_k) {
        windows.push_back({step, step_k});
      }
    }
    return windows;
  }

  void pair_all_windows() {
    const Side outer = plan_.outer, inner = other(outer);
    const std::vector<Window> inner_windows = all_windows(inner);
    for (const Window& one : all_windows(outer)) {
      space_.count_listed(std::ssize(inner_windows) / 8);
      for (const Window& another : inner_windows) {
        const auto [shorter, longer] = std::minmax(one.step_k, another.step_k);
        if (!space_.rates.norm && longer < k_blocks_ && longer % shorter != 0) continue;
        const auto add_if_fits = [&](int64_t outer_buffers, int64_t inner_buffers) {
          plan_.windows[outer] = window_of(outer, one.step, one.step_k, outer_buffers);
          plan_.windows[inner] = window_of(inner, another.step, another.step_k, inner_buffers);
          const bool fits = sum(bytes_taken(outer), bytes_taken(inner)) <= room_;
          if (fits) add_plan();
          return fits;
        };
        if (!add_if_fits(2, 2)) {
          const bool doubles_outer = add_if_fits(2, 1), doubles_inner = add_if_fits(1, 2);
          if (!doubles_outer && !doubles_inner) add_if_fits(1, 1);
        } else if (space_.rates.norm) {
          break;  // A smaller cache would only miss more.
        }
      }
    }
  }

  void add_plan() {
    space_.count_listed(4);
    L1Plan& plan = plans_.emplace_back(plan_);
    for (const Side side : kSides) {
      const Window& window = plan.windows[side];
      if (window.step_k == k_blocks_ || !space_.has_prices()) continue;
      if (window.depth == window.step_k) plan.price = kSingleBufferPrice;
      if (window.step_k * base_k_ % operands_[side].piece != 0) plan.price = kRowPiecePrice;
    }
    if (!problem_.mx || space_.rates.norm) return;
    // One copy of MX scales serves as many windows as the rest of L1 has room for.
    int64_t scale_bytes = 1;
    for (const Side side : kSides) scale_bytes += plan.windows[side].depth * operands_[side].scale_bytes;
    const int64_t most =
        std::min(1 + (room_ - bytes_taken(Side::a) - bytes_taken(Side::b)) / scale_bytes, kMaxMxFactor);
    for (Window& window : plan.windows) window.per_scale_copy = std::min(ceil_div(k_blocks_, window.step_k), most);
  }

  const Space& space_;
  const Problem& problem_;
  const int64_t base_k_, last_k_, k_blocks_, rounds_;
  // The bytes of L1 that are left for both operands' windows. It is negative if the rest alone overflows L1.
  int64_t room_;
  SidePair<Demand> operands_{};
  L1Plan plan_;
  std::vector<L1Plan> plans_;
};

}  // namespace

void L1Plan::apply(const Problem& problem, Tiling& tiling) const {
  tiling.iterateOrder = outer == outer_side(0) ? 0 : 1;
  for (const Side side : kSides) {
    tiling[kSideFields[side].step] = narrow(windows[side].step);
    tiling[kSideFields[side].step_k] = narrow(windows[side].step_k);
    tiling[kSideFields[side].depth] = narrow(windows[side].depth);
  }
  if (!problem.mx) return;
  tiling.mxTypePara = mx_type_para({{{{windows[Side::a].per_scale_copy}, {windows[Side::b].per_scale_copy}}}});
}

[[gnu::noinline]] std::vector<L1Plan> l1_plans(const Space& space, const Tiling& tiling, int64_t rounds) {
  return L1Planner(space, tiling, rounds).plans();
}

int64_t l1_room_for_inputs(const Problem& problem, Tiling tiling) {
  // The order is not chosen yet, and the outer product's bias takes the most room in the first.
  tiling.iterateOrder = problem.traverse == Traverse::n ? 1 : 0;
  return l1_room(problem) - l1_bias_bytes(problem, tiling) - l1_dequant_bytes(problem, tiling);
}

[[gnu::noinline]] bool has_room_in_ub(const Space& space, const Tiling& tiling, int64_t base_k, Side side,
                                      int64_t blocks) {
  const Problem& problem = space.problem;
  Tiling trial = tiling;
  trial.baseK = narrow(base_k);
  trial.stepM = trial.stepN = trial.stepKa = trial.stepKb = 1;
  trial[kSideFields[side].step_k] = narrow(blocks);
  trial.transLength = narrow(trans_length(problem, trial));
  // The kernel transposes a plain 8-bit B there too, and the rules refuse many of its windows.
  constexpr FieldSet kWindowOfB{Field::singleCoreN, Field::singleCoreK, Field::baseN,
                                Field::baseK,       Field::stepN,       Field::stepKb};
  const Operand& b = problem.input[Side::b];
  if (side == Side::b && b.bits == 8 && !b.k_inner && !space.may_admit(trial, kWindowOfB)) return false;
  const int64_t ub = problem.capacity[Buffer::ub];
  return (!space.converts_within_ub() || trial.transLength <= ub / 2) && local_workspace_bytes(problem, trial) <= ub;
}

}  // namespace tilingcalc
