#include "tilingcalc/matmul/rules/smallest.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/problem/used_sizes.hpp"

namespace tilingcalc {
namespace {

// A few different sizes for one axis, the preferred one first. Each of three steps may be aligned in three ways.
struct Sizes {
  std::array<int32_t, 9> sizes{};
  size_t count = 0;

  const int32_t* begin() const { return sizes.data(); }
  const int32_t* end() const { return sizes.data() + count; }
  void add(int64_t size) {
    if (std::find(begin(), end(), narrow(size)) == end()) sizes.at(count++) = narrow(size);
  }
};

// The per-core sizes that may need the least room when the axis is cut in this many parts.
Sizes smallest_singles(const Problem& problem, Axis axis, int64_t parts) {
  Sizes singles;
  const int64_t usual = cut_step(problem, axis), finest = finest_cut_step(problem, axis);
  const int64_t least_c0 = std::min(problem.input[Side::a].c0, problem.input[Side::b].c0);
  for (const int64_t step : {usual, usual == finest ? usual : std::lcm(finest, least_c0), finest}) {
    singles.add(single_for(problem, axis, parts, step));
    if (!problem.chip->matmul.converts_nd_in_ub) continue;
    // There, a row that ends inside a 32-byte block costs UB, so a larger cut may take less.
    const auto add_whole_blocks = [&](Dtype dtype) {
      singles.add(single_for(problem, axis, parts, std::lcm(step, c0_of(dtype))));
    };
    for (const Side side : kSides) {
      const Operand& operand = problem.input[side];
      if (axis == inner_axis(problem, side)) add_whole_blocks(operand.dtype);
    }
    if (axis == Axis::n) add_whole_blocks(problem.c.dtype);
  }
  return singles;
}

// Adds the smallest base size from `least` up that draws no warning, and any smaller one that draws only a warning.
void add_bases(const Problem& problem, Axis axis, int64_t single, int64_t least, Sizes& bases) {
  least = std::max(least, problem.base[axis].least);
  const int64_t step = base_step(problem, axis), aligned = round_up(least, step);
  const Operand& a = problem.input[Side::a];
  if (axis != Axis::k) {
    const int64_t unit = inner_unit(problem, axis == Axis::m ? Side::a : Side::b);
    bases.add(std::min(round_up(aligned, unit), round_up(std::max(least, single), step)));
    bases.add(aligned);
    bases.add(round_up(least, kFractal));
    // The outer product takes blocks in pairs, and each of a pair may need whole squares.
    if (problem.schedule == Schedule::outer) bases.add(round_up(aligned, unit));
  } else if (a.dtype == Dtype::float32) {
    // A baseK of 8 goes only with a stepKb of 1, which NBuffer33 cannot promise.
    bases.add(problem.schedule == Schedule::nbuffer33 ? std::max(aligned, a.square) : aligned);
    bases.add(round_up(least, a.c0));
  } else {
    bases.add(aligned);
  }
}

// A chip that stores C through UB cannot write a block narrower than a fractal. Of a cut that ends inside one, a larger
// baseN may leave a wider tail.
void add_base_with_wide_tails(const Problem& problem, int64_t single, Sizes& bases) {
  const int64_t step = std::lcm(base_step(problem, Axis::n), inner_unit(problem, Side::b));
  const auto parts = first_and_last(problem.size[Axis::n], single);
  for (int64_t base = round_up(std::max<int64_t>(1, problem.base[Axis::n].least), step); base <= kMaxMmadSize;
       base += step) {
    if (std::ranges::all_of(parts, [&](int64_t part) { return first_and_last(part, base)[1] >= kFractal; }))
      return bases.add(base);
  }
}

// The base sizes that may need the least room when the per-core size is `single`.
Sizes smallest_bases(const Problem& problem, Axis axis, int64_t single) {
  Sizes bases;
  if (problem.base[axis].pin != 0) {
    bases.add(problem.base[axis].pin);
  } else if (problem.schedule == Schedule::nbuffer33 && axis != Axis::n) {
    // L1 holds all of these blocks, and fewer, larger ones may have less padding between them.
    for (int64_t count = kNBufferBlocks; count > 0; --count)
      add_bases(problem, axis, single, ceil_div(single, count), bases);
  } else {
    add_bases(problem, axis, single, problem.schedule == Schedule::outer && axis == Axis::k ? single : 1, bases);
    // Norm's outer product has all of L0A and L0B only when the core has one block of C.
    if (problem.schedule == Schedule::outer && problem.kernel_template == Template::norm) {
      add_bases(problem, axis, single, single, bases);
    }
    if (axis == Axis::n && !problem.chip->has_fixpipe) add_base_with_wide_tails(problem, single, bases);
  }
  return bases;
}

void set_smallest_windows(const Problem& problem, Tiling& tiling) {
  tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = 1;
  if (problem.schedule == Schedule::outer) (tiling.iterateOrder == 0 ? tiling.stepN : tiling.stepM) = 2;
  if (problem.schedule == Schedule::nbuffer33) {
    tiling.stepM = narrow(std::min(kNBufferBlocks, ceil_div(tiling.singleCoreM, tiling.baseM)));
    tiling.stepKa = tiling.stepKb = narrow(std::min(kNBufferBlocks, k_blocks(tiling)));
  }
  tiling.depthA1 = tiling.stepM * tiling.stepKa;
  tiling.depthB1 = tiling.stepN * tiling.stepKb;
  tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 1;
}

// The largest count of parts that leaves as many cores to the other axes as `parts` does.
int64_t most_parts_like(int64_t parts, int64_t cores) { return cores / (cores / parts); }

class Finder {
 public:
  explicit Finder(const Problem& problem) : problem_(problem) {}

  Smallest find() {
    // One block per matrix nearly always does, unless the request asks for more cores.
    if (problem_.pinned_cores == 0) try_grid({{1, 1, 1}});
    // A fractal rounded up to the user's alignment may be too much, where one unit of that alignment is not.
    for (const int64_t piece : {kFractal, int64_t{1}}) {
      if (problem_.is_cyclic()) try_finest_grids(piece);
    }
    const int64_t cores = problem_.pinned_cores != 0 ? std::min(problem_.pinned_cores, problem_.cores) : problem_.cores;
    for (int64_t k = 1; k <= (problem_.split_k ? cores : 1) && !done(); ++k) {
      if (k > 1) k = most_parts_like(k, cores);
      for (int64_t m = 1; m <= cores / k && !done(); ++m) {
        m = most_parts_like(m, cores / k);
        try_grid({{m, cores / k / m, k}});
      }
    }
    return *best_;
  }

 private:
  bool done() const { return best_ && best_->breaks.none(); }

  void try_finest_grids(int64_t piece) {
    for (int cut = 1; cut < (problem_.split_k ? 8 : 4) && !done(); ++cut) {
      PerAxis<int64_t> parts{};
      for (const Axis axis : kAxes) {
        parts[axis] = (cut >> static_cast<int>(axis) & 1) != 0 ? ceil_div(problem_.size[axis], piece) : 1;
      }
      parts[Axis::k] = std::min(parts[Axis::k], most_k_parts());
      try_grid(parts);
    }
  }

  // Each part of a deterministic K takes a whole C of workspace, whose size must fit its 64 bits.
  int64_t most_k_parts() const {
    const int64_t each = product(problem_.batch, problem_.size[Axis::m], problem_.size[Axis::n], kAccumulatorBytes);
    return problem_.deterministic ? std::max<int64_t>(1, (kSaturated - 1) / each) : kSaturated;
  }

  // Gives `fields` each combination of the sizes in turn, until a tiling breaks no rule.
  template <typename Next>
  void try_each(const PerAxis<Sizes>& sizes, const PerAxis<Field>& fields, Tiling& tiling, const Next& next) {
    for (const int32_t k : sizes[Axis::k]) {
      for (const int32_t n : sizes[Axis::n]) {
        for (const int32_t m : sizes[Axis::m]) {
          if (done()) return;
          tiling[fields[Axis::m]] = m;
          tiling[fields[Axis::n]] = n;
          tiling[fields[Axis::k]] = k;
          next();
        }
      }
    }
  }

  void try_grid(const PerAxis<int64_t>& parts) {
    PerAxis<Sizes> singles, bases;
    for (const Axis axis : kAxes) singles[axis] = smallest_singles(problem_, axis, parts[axis]);
    Tiling tiling;
    try_each(singles, kSingleFields, tiling, [&] {
      tiling.usedCoreNum = narrow(cores_for(problem_, tiling));
      for (const Axis axis : kAxes) bases[axis] = smallest_bases(problem_, axis, tiling.single(axis));
      try_each(bases, kBaseFields, tiling, [&] { try_orders(tiling); });
    });
  }

  void try_orders(Tiling tiling) {
    const bool order_matters = problem_.schedule == Schedule::outer && problem_.traverse == Traverse::free;
    tiling.iterateOrder = problem_.traverse == Traverse::n ? 1 : 0;
    for (const int32_t last = order_matters ? 1 : tiling.iterateOrder; tiling.iterateOrder <= last;
         ++tiling.iterateOrder) {
      set_smallest_windows(problem_, tiling);
      derive_fields(problem_, tiling);
      consider(tiling);
    }
  }

  void consider(const Tiling& tiling) {
    Smallest candidate{tiling, breaks_of(problem_, tiling)};
    // The reserved bytes of L1 are there for the asking, and not to be taken with a warning.
    if (candidate.breaks.warns_of("l1") && allocated_in(Buffer::l1, problem_, tiling) > problem_.capacity[Buffer::l1]) {
      candidate.breaks.warnings.reset(rule_index("l1"));
      candidate.breaks.errors.set(rule_index("l1"));
    }
    if (!best_ || distance(candidate) < distance(*best_)) best_ = candidate;
  }

  std::tuple<size_t, size_t, int64_t> distance(const Smallest& candidate) const {
    const BufferBytes use = candidate.breaks.errors.any() ? buffer_use(problem_, candidate.tiling) : BufferBytes{};
    return {candidate.breaks.errors.count(), candidate.breaks.warnings.count(), sum(use[Buffer::l1], use[Buffer::ub])};
  }

  const Problem& problem_;
  std::optional<Smallest> best_;
};

}  // namespace

int64_t single_for(const Problem& problem, Axis axis, int64_t parts, int64_t step) {
  const SizeLimits& limits = problem.single[axis];
  if (limits.pin != 0) return limits.pin;
  const int64_t whole = problem.size[axis];
  const int64_t single = std::min(whole, round_up(std::max(ceil_div(whole, parts), limits.least), step));
  if (single <= limits.most) return single;
  // The largest within the range, giving up first the formats' alignment and then the user's.
  for (const int64_t unit :
       {step, cut_step(problem, axis), std::lcm(problem.align[axis], must_be_even(problem, axis) ? 2 : 1)}) {
    if (round_down(limits.most, unit) >= limits.least) return round_down(limits.most, unit);
  }
  return limits.most;
}

Smallest smallest_tiling(const Problem& problem) { return Finder(problem).find(); }

}  // namespace tilingcalc
