// Under MDL an operand is either resident, its window holding all of K for one or more base blocks, or streamed, its
// window holding part of K for one. For each such plan, the windows of one operand are tried against an ideal partner,
// and those that hold up are paired with the other's windows in the room that is left.

#include "tilingcalc/matmul/choose/search/forecast.hpp"
#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/choose/search/placement.hpp"

namespace tilingcalc {
namespace {

struct Plan {
  Side outer = Side::b;
  SidePair<bool> resident{};
};

// `k-steps` and `k-loops`, for two streamed operands.
bool keeps_k_rules(int64_t k_blocks, int64_t one, int64_t another) {
  const int64_t larger = std::max(one, another), smaller = std::min(one, another);
  return larger % smaller == 0 && ((k_blocks - 1) / smaller + 1) % ((k_blocks - 1) / larger + 1) == 0;
}

// One operand's windows under a plan. A rung is stepM or stepN if it is resident, and stepKa or stepKb if not.
class Windows {
 public:
  Windows(Placement& placement, const Plan& plan, Side side, int64_t room)
      : placement_(placement), side_(side), outer_(plan.outer), resident_(plan.resident[side]) {
    const Descent& descent = placement.descent;
    const int64_t k_blocks = placement.k_blocks, fitting = placement.demand[side].most_depth(room);
    const bool k_inner = descent.space.rates.input[side].k_inner;
    if (resident_) {
      const int64_t count = placement.count[side], least = least_step(descent.space, side, outer_, count);
      ladder_ = {count, k_inner ? 1 : grain_in(placement.tiling.base(side), descent.grain[axis_of(side)]),
                 std::max<int64_t>(1, least)};
      most_ =
          least == 0 ? 0 : placement.most_step(side, k_blocks, std::min(fitting / k_blocks, std::max(least, count)));
    } else {
      ladder_ = {k_blocks, k_inner ? grain_in(placement.tiling.baseK, descent.grain[Axis::k]) : 1};
      most_ = placement.most_step_k(side, std::min(fitting, k_blocks - 1));
    }
  }

  // Calls visit(placed) for those that fit `room`, largest first, while `bound` promises anything. `partner` is the
  // other operand's window, or null while that is only an ideal feed.
  template <typename Visit>
  void for_each(int64_t room, const Window* partner, const Feed& partner_feed, Cost bound, const Visit& visit) {
    const int64_t fitting = placement_.demand[side_].most_depth(room) / blocks_per_rung();
    // Under MX a smaller window leaves more room to the scales, which may then take fewer copies.
    const bool spreads_scales = placement_.descent.space.problem.mx;
    for (const int64_t buffers : {2, 1}) {
      const bool needs_one = buffers == 1 || (is_all(most_) && most_ <= fitting);
      int64_t alignment = 1;
      for (int64_t rung = at_most(std::min(most_, needs_one ? fitting : fitting / 2), partner); rung > 0;
           rung = at_most(well_below(rung), partner)) {
        if (!placement_.promises(bound)) return;
        if (alignment_of(rung) < alignment || (is_all(rung) ? buffers == 1 : rung * buffers > fitting)) continue;
        if (buffers == 1 && 2 * rung <= fitting && (partner != nullptr || !crowds_partner(rung))) break;
        Placed placed = place(rung, is_all(rung) ? 1 : buffers, room, partner);
        placed.bound = placement_.total(placed.feed, partner_feed);
        visit(placed);

        // Smaller windows arrive sooner but take longer in all. Once that no longer pays, only alignment can help.
        const Feed at_once{placed.feed.time, buffers == 1 ? placed.feed.exposed / 2 : 0, placed.feed.scalar,
                           kSaturated};
        if (spreads_scales || placement_.promises(placement_.total(at_once, partner_feed))) continue;
        if (alignment_of(rung) >= ladder_.grain || rung >= ladder_.length) break;
        alignment = 2 * alignment_of(rung);
      }
    }
  }

 private:
  int64_t blocks_per_rung() const { return resident_ ? placement_.k_blocks : 1; }

  // Nothing follows such a window, so it has no use for a second buffer.
  bool is_all(int64_t rung) const { return resident_ && rung >= ladder_.length && placement_.grid.cost.rounds == 1; }

  int64_t at_most(int64_t most, const Window* partner) const {
    if (resident_ || partner == nullptr || partner->step_k == placement_.k_blocks) return ladder_.at_most(most);
    const int64_t step_k = partner->step_k;
    if (most > step_k) most -= most % step_k;
    while (most > 0 && !keeps_k_rules(placement_.k_blocks, most, step_k)) most -= most > step_k ? step_k : 1;
    return most;
  }

  // Whether a second buffer would leave the other operand short of room.
  bool crowds_partner(int64_t rung) const {
    const int64_t left = placement_.room - placement_.demand[side_].bytes({.depth = 2 * rung * blocks_per_rung()});
    const int64_t two_blocks = 2 * placement_.demand[other(side_)].block;
    return left < std::max(two_blocks, std::min(placement_.grid.bytes[other(side_)], placement_.room / 4));
  }

  Placed place(int64_t rung, int64_t buffers, int64_t room, const Window* partner) {
    Window window{resident_ ? rung : 1, resident_ ? placement_.k_blocks : rung, rung * blocks_per_rung() * buffers};
    if (placement_.descent.space.problem.mx) {
      const int64_t spare = room - placement_.demand[side_].bytes(window);
      placement_.spread_scales(side_, window, partner != nullptr ? spare : spare / 8);
    }
    return {window, placement_.feed(side_, window, partner != nullptr ? partner->step : 1, outer_)};
  }

  Placement& placement_;
  const Side side_, outer_;
  const bool resident_;
  Ladder ladder_;
  int64_t most_ = 0;
};

// What L2's misses cost a streamed operand for being the inner one.
Cost sweeps_of(const Placement& placement, Side side) {
  return times(placement.grid.sweep[side], placement.count[other(side)] - 1);
}

// About the best that the operand's feed can be under the plan, in every respect at once.
Feed ideal_feed(const Placement& placement, const Plan& plan, Side side) {
  const BaseSide& base = placement.block.side[side];
  const GridChoice& grid = placement.grid;
  const int64_t strips = product(grid.cost.rounds, base.count), passes = placement.cost.count[other(side)];
  if (plan.resident[side]) {
    const Cost time = base.resident + grid.misses[side];
    const Cost first_misses = grid.misses[side] / (side == plan.outer ? 1 : passes);
    return {.time = time,
            .exposed = (base.resident + first_misses) / strips,
            .copies = time == 0 ? 1 : product(strips, passes)};
  }
  const Cost time =
      times(base.streamed, passes) + grid.misses[side] + (side == plan.outer ? 0 : sweeps_of(placement, side));
  const int64_t copies = product(strips, passes, placement.k_blocks);
  return {.time = time, .exposed = time / copies, .copies = copies};
}

// The operand with less freedom, or with more at stake. A resident inner operand depends on the outer one's step.
Side first_side(const Placement& placement, const Plan& plan) {
  if (plan.resident[plan.outer]) return plan.outer;
  if (plan.resident[other(plan.outer)]) return other(plan.outer);
  return placement.demand[Side::a].block > placement.demand[Side::b].block ? Side::a : Side::b;
}

void try_plan(Placement& placement, const Plan& plan) {
  const Side first = first_side(placement, plan), second = other(first);
  const Feed ideal = ideal_feed(placement, plan, second);
  const Cost bound = placement.total(ideal_feed(placement, plan, first), ideal);
  if (!placement.promises(bound)) return;
  const SidePair<L1Demand>& demand = placement.demand;
  const int64_t room = placement.room - demand[second].bytes({.depth = plan.resident[second] ? placement.k_blocks : 1});

  std::vector<Placed>& firsts = placement.descent.windows;
  firsts.clear();
  Windows(placement, plan, first, room).for_each(room, nullptr, ideal, bound, [&](const Placed& placed) {
    if (placement.promises(placed.bound)) firsts.push_back(placed);
  });
  if (firsts.empty()) return;
  Windows seconds(placement, plan, second, placement.room);
  while (true) {
    Placed& one = *std::ranges::min_element(firsts, {}, &Placed::bound);
    if (one.bound == kSaturated || !placement.promises(one.bound)) return;
    seconds.for_each(
        placement.room - demand[first].bytes(one.window), &one.window, one.feed, one.bound,
        [&](const Placed& another) { placement.offer(plan.outer, first, one.window, another.window, another.bound); });
    one.bound = kSaturated;
  }
}

// The plans in which an operand is streamed. Order matters to a resident operand, and to L2's misses.
void try_streaming(Placement& placement, const SizeRange& orders) {
  const bool is_free = orders.least != orders.most;
  const auto if_free = [&](Side outer) { return is_free ? outer : outer_side(orders.least); };
  const SidePair<Cost> sweeps{{sweeps_of(placement, Side::a), sweeps_of(placement, Side::b)}};
  for (const Side side : kSides) {
    if (placement.demand[side].block * placement.k_blocks > placement.room) continue;
    const SidePair<bool> resident{{side == Side::a, side == Side::b}};
    const bool wants_outer = placement.count[side] > 1, other_wants_outer = sweeps[other(side)] != 0;
    try_plan(placement, {if_free(wants_outer ? side : Side::b), resident});
    if (is_free && other_wants_outer) try_plan(placement, {other(side), resident});
  }
  try_plan(placement, {if_free(sweeps[Side::a] > sweeps[Side::b] ? Side::a : Side::b), {{false, false}}});
}

}  // namespace

void try_mdl_windows(Placement& placement) {
  const Problem& problem = placement.descent.space.problem;
  const SizeRange orders = order_range(problem);
  // The other schedules keep all of K in L1.
  const bool may_stream = problem.schedule == Schedule::inner;
  if (may_stream && placement.k_blocks > 1) try_streaming(placement, orders);
  if ((placement.demand[Side::a].block + placement.demand[Side::b].block) * placement.k_blocks > placement.room) return;
  const bool order_matters = !may_stream || (placement.count[Side::a] > 1 && placement.count[Side::b] > 1);
  for (int64_t order = orders.least; order <= (order_matters ? orders.most : orders.least); ++order) {
    try_plan(placement, {outer_side(order), {{true, true}}});
  }
}

}  // namespace tilingcalc
