#include "tilingcalc/matmul/choose/feeder.hpp"

#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/model/bounds.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/rules/tiling/kernel_faults.hpp"

namespace tilingcalc {
namespace {

// A short window is this many times shorter, so that the cube starts sooner.
constexpr int64_t kShortening = 4;
// Below so many units of K, the scalar unit needs longer for a second mmad than the overlap saves.
constexpr int64_t kLeastUnitsToHalve = 8;

bool is_streamed(Hold hold) { return hold == Hold::window || hold == Hold::short_window; }

}  // namespace

Feeder::Feeder(const Space& space, const Conventions& conventions, const Grid& grid, const GridCost& cut,
               const BaseBlock& block)
    : tiling{.usedCoreNum = narrow(grid.cores),
             .singleCoreM = narrow(grid.single[Axis::m]),
             .singleCoreN = narrow(grid.single[Axis::n]),
             .singleCoreK = narrow(grid.single[Axis::k]),
             .baseM = block.m,
             .baseN = block.n},
      space_(space),
      problem_(space.problem),
      conventions_(conventions),
      cut_(cut),
      block_(block_cost(space.rates, cut, block.m, block.n)) {
  const Rates& rates = space.rates;
  tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = tiling.depthA1 = tiling.depthB1 = 1;
  const int64_t c_bytes = int64_t{block.m} * block.n * kAccumulatorBytes * (rates.two_c_blocks ? 2 : 1);
  const bool may_alternate = !rates.one_l0c_buffer && !mx_spills_in_l0c(problem_, block.m, block.n);
  tiling.dbL0C = may_alternate && 2 * c_bytes <= problem_.capacity[Buffer::l0c] ? 2 : 1;
  room_ = l1_room(problem_) - l1_bias_bytes(problem_, tiling) - l1_dequant_bytes(problem_, tiling);
  choose_base_k();
  if (fits()) compute_ = compute_cost(rates, cut, block_, tiling.baseK, tiling.dbL0A == 2, tiling.dbL0C == 2);
}

// The one that covers the core's K, or else the largest power of two, that fits L0 and L1 twice.
void Feeder::choose_base_k() {
  const int64_t unit = base_step(problem_, Axis::k), k = tiling.singleCoreK;
  const SizeRange range = base_range(space_, Axis::k, k);
  int64_t in_l0 = kSaturated, l1_bytes = 0;
  for (const Side side : kSides) {
    const int64_t base = tiling.base(side), bytes = l0_slot_bytes(problem_, side, base, unit);
    in_l0 = std::min(in_l0, problem_.capacity[side == Side::a ? Buffer::l0a : Buffer::l0b] / bytes);
    const int64_t scales = problem_.mx ? scale_block_bytes(base, unit) : 0;
    if (problem_.mx) in_l0 = std::min(in_l0, kMxScaleL0Bytes / scales);
    if (problem_.input[side].position != Position::tscm) l1_bytes += bytes + scales;
  }
  tiling.dbL0A = tiling.dbL0B = in_l0 / 2 * unit >= range.least || can_double_l0(problem_, k) ? 2 : 1;
  const int64_t in_l1 = std::max<int64_t>(1, room_ / std::max<int64_t>(1, 2 * l1_bytes));
  int64_t most = std::min(in_l0 / tiling.dbL0A * unit, std::max(in_l1 * unit, round_up(range.least, unit)));
  // A core with one mmad to do would load, multiply and write in turn. Two let its pipes overlap, if K is long enough.
  const bool is_one_block = block_.count[Side::a] * block_.count[Side::b] == 1 && cut_.rounds == 1;
  if (is_one_block && most >= k && k > conventions_.row_piece[Axis::k] && k >= kLeastUnitsToHalve * unit &&
      k / 2 >= range.least)
    most = k - 1;
  for (; most >= range.least && !range.empty(); most = tiling.baseK / 2) {
    const bool covers = most >= range.most && (range.most >= k || problem_.base[Axis::k].pin != 0);
    most = std::min(most, range.most);
    tiling.baseK = narrow(covers ? most : conventions_.power_of_two_k ? power_of_two_in(most) : round_down(most, unit));
    if (tiling.baseK < range.least || (tiling.baseK < unit && !covers)) break;
    if (fits_ub(Side::a, 1)) return;
  }
  tiling.baseK = 0;
}

// Whether a chip that converts in UB can do so with a window of so many base blocks along K.
bool Feeder::fits_ub(Side side, int64_t blocks) const {
  if (problem_.chip->has_fixpipe) return true;
  Tiling trial = tiling;
  trial.stepM = trial.stepN = trial.stepKa = trial.stepKb = 1;
  trial[kSideFields[side].step_k] = narrow(blocks);
  // The kernel turns a plain int8 B there too, and gets some windows wrong.
  if (problem_.input[Side::b].bits == 8 && !problem_.input[Side::b].k_inner && !space_.forces("310p-int8-b")) {
    Verdict verdict(false);
    rule_tests::int8_b_squares(problem_, trial, kAllFields, verdict);
    if (verdict.severity() != Severity::none && problem_.chip->matmul.transposes_b_in_ub) return false;
  }
  const int64_t ub = problem_.capacity[Buffer::ub];
  return (!converts_within_ub(space_) || trans_length(problem_, trial) <= ub / 2) &&
         bytes_in(Buffer::ub, problem_, trial) <= ub;
}

void Feeder::measure_l1() {
  k_blocks_ = (tiling.singleCoreK - 1) / tiling.baseK + 1;
  least_step_k_ = grain_in(tiling.baseK, conventions_.row_piece[Axis::k]);
  aligned_step_k_ = std::max(least_step_k_, grain_in(tiling.baseK, row_grain(space_.rates, Axis::k)));
  for (const Side side : kSides) {
    const Operand& operand = problem_.input[side];
    Slots& slots = slots_[side];
    slots.count = (tiling.single(side) - 1) / tiling.base(side) + 1;
    // With a depth of 1 the footprint is one slot, or else it is the same whatever the depth.
    const bool is_fixed =
        operand.position == Position::tscm || (problem_.schedule == Schedule::nbuffer33 && side == Side::a);
    const int64_t bytes = l1_operand_bytes(problem_, tiling, side), scales = l1_scale_bytes(problem_, tiling, side);
    slots.scale_bytes = operand.scale_position == Position::tscm ? 0 : scales;
    slots.bytes = (is_fixed ? 0 : bytes) + slots.scale_bytes;
    room_ = std::max<int64_t>(-1, room_ - (sum(bytes, scales) - slots.bytes));
    slots.most = std::max<int64_t>(0, room_) / std::max<int64_t>(1, slots.bytes);
    if (problem_.chip->has_fixpipe) continue;
    slots.most = std::min(slots.most, k_blocks_ * slots.count);
    while (slots.most > 1 && !fits_ub(side, slots.most)) slots.most = power_of_two_in(slots.most - 1);
  }
}

FewOf<Feeding, 12> Feeder::feedings() {
  measure_l1();
  const SizeRange orders = order_range(problem_);
  const bool is_order_free = orders.least != orders.most;
  const auto has_strips = [&](Side side) { return slots_[side].count > 1; };
  const auto can_keep = [&](Side side) { return slots_[side].most >= k_blocks_; };
  // The other schedules keep all of K in L1.
  const bool may_stream = problem_.schedule == Schedule::inner;
  FewOf<Feeding, 12> list;
  for (const Side outer : {Side::b, Side::a}) {
    const Side inner = other(outer);
    if (!is_order_free && outer != outer_side(orders.least)) continue;
    // When both stream, the order matters only to what L2 misses.
    const bool order_matters = space_.rates.input[inner].stream.later_miss != 0 && has_strips(inner);
    if (may_stream && (!is_order_free || outer == Side::b || order_matters)) {
      list.push({outer, Hold::window, Hold::window});
      list.push({outer, Hold::short_window, Hold::short_window});
    }
    // Keeping an operand pays only if the other has more than one strip to meet it with.
    if (may_stream && can_keep(outer) && has_strips(inner)) list.push({outer, Hold::strips, Hold::window});
    if (may_stream && can_keep(inner) && has_strips(outer) && !has_strips(inner))
      list.push({outer, Hold::window, Hold::everything});
    if (can_keep(outer) && can_keep(inner) && (!may_stream || (has_strips(outer) && has_strips(inner)))) {
      list.push({outer, Hold::strips, Hold::strips});
      list.push({outer, Hold::strips, Hold::everything});
    }
  }
  return list;
}

// A window that nothing follows has no use for a second buffer.
int64_t Feeder::buffers_wanted(Side side, int64_t strips) const {
  return strips >= slots_[side].count && cut_.rounds == 1 ? 1 : 2;
}

// Gives an operand a window of up to so many strips, with a second buffer if that leaves `spared` bytes.
bool Feeder::keep(Side side, Side outer, int64_t strips, int64_t spared) {
  const Slots& slots = slots_[side];
  const int64_t least = least_step(space_, side, outer, slots.count), strip_bytes = slots.bytes * k_blocks_;
  const bool k_inner = problem_.input[side].k_inner;
  strips = std::max(least, std::min({strips, slots.count, slots.most / k_blocks_, kMaxWindowRows / tiling.base(side)}));
  const int64_t bytes = product(strips, strip_bytes);
  if (least == 0 || bytes > left_ - spared || k_blocks_ > slots.most ||
      k_blocks_ * tiling.baseK > (k_inner ? kMaxWindowColumns : kMaxWindowRows)) {
    return false;
  }
  const int64_t buffers = 2 * bytes <= left_ - spared ? buffers_wanted(side, strips) : 1;
  windows_[side] = {strips, k_blocks_, strips * k_blocks_ * buffers};
  left_ -= bytes * buffers;
  return true;
}

// Gives the operands that stream two buffers each, as long as fit and pay.
bool Feeder::stream(SidePair<bool> streams, Hold hold) {
  const Side heavy =
      !streams[Side::a] || (streams[Side::b] && slots_[Side::b].bytes >= slots_[Side::a].bytes) ? Side::b : Side::a;
  const Side light = other(heavy);
  const int64_t bytes = slots_[heavy].bytes + (streams[light] ? slots_[light].bytes : 0);
  const int64_t longest = kMaxWindowRows / tiling.baseK;
  const int64_t fitting = std::min({left_ / std::max<int64_t>(1, 2 * bytes), longest, slots_[heavy].most,
                                    streams[light] ? slots_[light].most : kSaturated});
  // Norm copies block by block whatever the step, which only sizes its cache.
  const int64_t mmads = product(cut_.rounds, slots_[Side::a].count * slots_[Side::b].count, k_blocks_);
  const int64_t paying = space_.rates.norm ? fitting : ceil_div(mmads, balanced_copies(space_.rates, compute_));
  int64_t step = std::min(fitting, hold == Hold::short_window ? std::max(paying / kShortening, least_step_k_)
                                                              : std::max(paying, aligned_step_k_));
  if (step < k_blocks_) step &= -(step >= aligned_step_k_ ? aligned_step_k_ : least_step_k_);
  if (step <= 0) return false;
  step = std::min(step, k_blocks_);
  if (streams[light] && hold == Hold::short_window && step == streamed_) return false;
  if (streams[light] && hold == Hold::window) streamed_ = step;

  const auto place = [&](Side side, int64_t step_k) {
    windows_[side] = {1, step_k, step_k * (step_k < k_blocks_ ? 2 : buffers_wanted(side, 1))};
    left_ -= windows_[side].depth * slots_[side].bytes;
  };
  place(heavy, step);
  if (!streams[light]) return true;
  // The lighter operand's window may span several of the other's, if they go evenly into every core's K.
  const int64_t loads = ceil_div(k_blocks_, step);
  const int64_t last_loads = ceil_div((problem_.size[Axis::k] - 1) % tiling.singleCoreK + 1, step * tiling.baseK);
  const int64_t light_bytes = std::max<int64_t>(1, slots_[light].bytes);
  int64_t span = std::min({loads, slots_[heavy].bytes / light_bytes,
                           std::min({left_ / (2 * light_bytes), longest, slots_[light].most}) / step});
  while (span > 1 && (loads % ceil_div(loads, span) != 0 || last_loads % ceil_div(last_loads, span) != 0)) --span;
  place(light, std::min(k_blocks_, step * std::max<int64_t>(1, span)));
  return true;
}

// MX under MDL: lets one copy of scales serve as many windows as the rest of L1 has room for.
void Feeder::spread_scales() {
  int64_t bytes = 0;
  for (const Side side : kSides) bytes += windows_[side].depth * slots_[side].scale_bytes;
  SidePair<MxFactors> factors{};
  for (const Side side : kSides) {
    Window& window = windows_[side];
    window.per_scale_copy =
        std::min({ceil_div(k_blocks_, window.step_k), 1 + left_ / std::max<int64_t>(1, bytes), kMaxMxFactor});
    factors[side].k = window.per_scale_copy;
  }
  tiling.mxTypePara = mx_type_para(factors);
}

bool Feeder::feed(const Feeding& feeding) {
  const Side outer = feeding.outer, inner = other(outer);
  SidePair<bool> streams{};
  streams[outer] = is_streamed(feeding.of_outer);
  streams[inner] = is_streamed(feeding.of_inner);
  const auto least_bytes = [&](Side side) {
    return slots_[side].bytes * (streams[side] ? 2 * std::min(aligned_step_k_, k_blocks_) : k_blocks_);
  };
  left_ = room_;
  if (!streams[inner]) {
    const int64_t strips = feeding.of_inner == Hold::everything ? slots_[inner].count : 1;
    if (!keep(inner, outer, strips, least_bytes(outer))) return false;
  }
  if (!streams[outer]) {
    // An inner operand that is held strip by strip is loaded again for each window of the outer one.
    const int64_t strip_bytes = std::max<int64_t>(1, least_bytes(outer)), fitting = left_ / strip_bytes;
    const int64_t strips = feeding.of_inner != Hold::strips ? 1
                           : fitting >= slots_[outer].count ? fitting
                                                            : fitting / 2;
    if (!keep(outer, outer, strips, streams[inner] ? least_bytes(inner) : 0)) return false;
  }
  if ((streams[outer] || streams[inner]) && !stream(streams, streams[inner] ? feeding.of_inner : feeding.of_outer))
    return false;

  tiling.iterateOrder = outer == outer_side(0) ? 0 : 1;
  for (const Side side : kSides) {
    tiling[kSideFields[side].step] = narrow(windows_[side].step);
    tiling[kSideFields[side].step_k] = narrow(windows_[side].step_k);
    tiling[kSideFields[side].depth] = narrow(windows_[side].depth);
  }
  if (problem_.mx && !space_.rates.norm) spread_scales();
  return true;
}

Cost Feeder::cost() {
  const auto feed_of = [&](Side side) {
    return feed_cost(space_.rates, cut_, block_, compute_, side, windows_[side], windows_[other(side)].step,
                     outer_side(tiling.iterateOrder));
  };
  const Feed a = feed_of(Side::a), b = feed_of(Side::b);
  least_when_shorter_ = least_cost(a.time + b.time);
  return total_cost(cut_, block_, compute_, a, b);
}

}  // namespace tilingcalc
