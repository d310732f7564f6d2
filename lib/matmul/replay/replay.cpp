#include "tilingcalc/matmul/replay/replay.hpp"

#include <fmt/core.h>

#include <numeric>

#include "tilingcalc/matmul/replay/cube.hpp"
#include "tilingcalc/matmul/replay/feed.hpp"
#include "tilingcalc/matmul/replay/scales.hpp"
#include "tilingcalc/matmul/replay/store.hpp"

namespace tilingcalc::replaying {
namespace {

// The width of a cube instruction's size fields.
constexpr int64_t kLongestMmadSide = 4095;

void expect_runnable(const Problem& problem, const Tiling& tiling) {
  const auto expect = [&](std::initializer_list<Field> fields, int64_t least, int64_t most) {
    for (const Field field : fields) {
      if (tiling[field] >= least && tiling[field] <= most) continue;
      throw Stop(fmt::format("no kernel runs with {} {}", name_of(field), tiling[field]));
    }
  };
  using namespace field_names;
  expect({usedCoreNum}, 1, problem.chip->cores_in(problem.mode));
  expect({M, N, Ka, Kb, singleCoreM, singleCoreN, singleCoreK}, 1, INT32_MAX);
  expect({depthA1, depthB1, stepM, stepN, stepKa, stepKb}, 1, INT32_MAX);
  expect({baseM, baseN, baseK}, 1, kLongestMmadSide);
  expect({dbL0A, dbL0B, dbL0C}, 1, 2);
  expect({iterateOrder, isBias}, 0, 1);
  if (calls_iterate_batch(problem, tiling)) expect({BatchNum}, 1, INT32_MAX);
}

// The kernel has code of its own for these, and no run of it shows what that code does with a tiling.
void note_unmodelled_modes(const Problem& problem, const Tiling& tiling, Machine& machine) {
  const auto note = [&](bool applies, std::string_view what) {
    if (applies) machine.leave_unchecked(what);
  };
  const Profile& chip = *problem.chip;
  const bool iterates = calls_iterate_batch(problem, tiling);
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    note(tiling.base(side) % kFractal != 0 || tiling.baseK % (problem.mx ? kElementsPerScalePair : operand.c0) != 0,
         "the padding of base blocks that end inside a fractal");
    note(operand.position != Position::gm || operand.scale_position != Position::gm,
         "the layout of inputs in UB or L1");
    note(problem.mx && (operand.scale_format != Format::nd || operand.scale_transposed != (side == Side::b)),
         "scales that are not ND with K as their inner axis");
    note(operand.format == Format::nd && chip.matmul.converts_nd_in_ub && chip.has_fixpipe, "converting ND in UB");
    note(iterates && operand.format != Format::nd, "IterateBatch on formats other than ND");
  }
  note(problem.schedule == Schedule::nbuffer33 &&
           (tiling.stepKa != tiling.stepKb || tiling.stepKa != ceil_div(tiling.singleCoreK, tiling.baseK)),
       "NBuffer33's buffers when its steps are not the core's K");
  note(problem.c.position != Position::gm, "the layout of a C in UB or L0C");
  note(problem.input[Side::a].bits != problem.input[Side::b].bits, "widening B to A's type");
  note(problem.weight_only.has_value(), "the vector cores' work on a weight-only layer's inputs");
  note(problem.vector.on, "the vector cores' scaling of C");
  note(problem.sparse, "a sparse B's index");
  note(problem.schedule == Schedule::outer && problem.kernel_template == Template::mdl &&
           tiling.step(tiling.iterateOrder == 0 ? Side::b : Side::a) == 1,
       "MDL's outer product on a window that holds no pair of blocks");

  note(problem.is_batched() && !iterates,
       "IterateBatch, which fails with BatchNum 0: this is a plain Matmul looped over the matrices");
  if (!iterates) return;
  note(problem.c.format != Format::nd, "IterateBatch on formats other than ND");
  note(!chip.has_fixpipe || problem.mx, "IterateBatch with MX or without a fixpipe");
  const bool is_one_sequence = problem.batch_layout == BatchLayout::bsngd && problem.layouts[2][0] == 1;
  note(problem.batch_layout != BatchLayout::normal && !is_one_sequence, "the strides of this batch layout");
}

// The Matmul kernel's loops: over work items, over windows and base blocks of C, and along K.
class Kernel : Part {
 public:
  explicit Kernel(const Part& part)
      : Part(part), feed_{{Feed(part, Side::a), Feed(part, Side::b)}}, cube_(part), store_(part) {}

  // Which core takes which call changes neither C nor the totals. All that a core keeps between calls is its place in
  // L0.
  void run() {
    const auto along = [&](Axis axis, const auto& visit) {
      const Span whole{0, problem_.size[axis]};
      machine_.loop(ceil_div(whole.size, tiling_.single(axis)), 1, 0, [&](int64_t index) {
        core_[axis] = whole.piece(index, tiling_.single(axis));
        visit();
      });
    };
    if (problem_.is_grouped())
      return run_groups([&](const auto& visit) { along(Axis::k, [&] { along(Axis::n, visit); }); });
    // How many matrices a call takes of an input that is broadcast depends on where the call starts.
    const int64_t at_once = matrices_per_call(problem_, tiling_);
    const int64_t fewest = std::min(problem_.input[Side::a].batch, problem_.input[Side::b].batch);
    const int64_t period = at_once > 1 && fewest > 1 ? problem_.batch / fewest : 1;
    int64_t calls = ceil_div(problem_.batch, at_once);
    for (const Axis axis : kAxes) calls = product(calls, ceil_div(problem_.size[axis], tiling_.single(axis)));
    has_core_for_each_call_ = calls <= tiling_.usedCoreNum;
    machine_.loop(ceil_div(problem_.batch, at_once), period, 0, [&](int64_t call) {
      const Span matrices = Span{0, problem_.batch}.piece(call, at_once);
      along(Axis::k, [&] { along(Axis::n, [&] { along(Axis::m, [&] { run_call(matrices); }); }); });
    });
  }

 private:
  template <typename ForEachColumnBlock>
  void run_groups(const ForEachColumnBlock& for_each_column_block) {
    const int64_t height = std::min(tiling_.singleCoreM, tiling_.baseM);
    Span rows;
    for (int64_t group = 0; group < std::ssize(problem_.group_rows); ++group) {
      rows = {rows.end(), problem_.group_rows[group]};
      machine_.loop(ceil_div(rows.size, height), 1, 0, [&](int64_t index) {
        core_[Axis::m] = rows.piece(index, height);
        for_each_column_block([&] { run_call({group, 1}); });
      });
    }
  }

  void run_call(const Span& matrices) {
    cube_.start();
    for (Feed& feed : feed_) {
      if (has_core_for_each_call_) feed.rewind_l0();
    }
    machine_.loop(matrices.size, 1, 0, [&](int64_t index) { run_work_item(matrices.start + index); });
  }

  int64_t base_blocks(Axis axis) const { return ceil_div(core_[axis].size, tiling_.base(axis)); }

  // Order 0 moves along M first, so B's windows change slowest; order 1 is its mirror.
  void run_work_item(int64_t matrix) {
    for (const Side side : kSides) feed_[side].start(matrix, {core_[axis_of(side)], core_[Axis::k]});
    store_.start(problem_.is_grouped() ? 0 : matrix, core_[Axis::n]);
    const Side slow = tiling_.iterateOrder == 0 ? Side::b : Side::a, fast = other(slow);
    const auto windows = [&](Side side, const auto& visit) {
      const Span blocks{0, base_blocks(axis_of(side))};
      machine_.loop(ceil_div(blocks.size, tiling_.step(side)), feed_[side].own_period(), 0,
                    [&](int64_t index) { visit(blocks.piece(index, tiling_.step(side))); });
    };
    windows(slow, [&](const Span& slow_window) {
      feed_[slow].open_cache(true);
      windows(fast, [&](const Span& fast_window) {
        SidePair<int64_t> block{};
        for (block[fast] = fast_window.start; block[fast] < fast_window.end(); ++block[fast]) {
          feed_[fast].open_cache(false);
          for (block[slow] = slow_window.start; block[slow] < slow_window.end(); ++block[slow]) run_base_block(block);
        }
      });
    });
  }

  void run_base_block(const SidePair<int64_t>& block) {
    Feed &a = feed_[Side::a], &b = feed_[Side::b];
    const Span rows = core_[Axis::m].piece(block[Side::a], tiling_.baseM);
    const Span columns = core_[Axis::n].piece(block[Side::b], tiling_.baseN);
    cube_.open(rows, columns);

    // The outer product has no loop along K.
    const int64_t k_blocks = problem_.schedule == Schedule::outer ? 1 : base_blocks(Axis::k);
    if (k_blocks < base_blocks(Axis::k)) machine_.misplace("only the first base block along K is multiplied");
    // MDL looks at its windows once per round of the smaller step.
    const int64_t round = std::min(tiling_.stepKa, tiling_.stepKb);
    const int64_t period = std::min(std::lcm(a.k_period(), b.k_period()), k_blocks);
    machine_.loop(k_blocks, period, std::max(a.k_lead(), b.k_lead()), [&](int64_t k_block) {
      for (const Side side : kSides) {
        if (k_block % round == 0) feed_[side].fetch_window({block[side], k_block});
      }
      const std::vector<int8_t> l0a = a.load({block[Side::a], k_block}), l0b = b.load({block[Side::b], k_block});
      cube_.mmad(l0a.data(), l0b.data(), core_[Axis::k].piece(k_block, tiling_.baseK).size);
    });
    store_.write(rows, columns, cube_.sums());
  }

  SidePair<Feed> feed_;
  Cube cube_;
  Store store_;
  // The block of the core at hand.
  PerAxis<Span> core_{};
  bool has_core_for_each_call_ = false;
};

// Computes C in `matrices` or, without them, only counts. Throws Stop and OutOfSteps.
Machine run_kernel(const Problem& problem, const Tiling& tiling, int64_t steps, Matrices* matrices) {
  Machine machine(problem, matrices == nullptr, steps);
  note_unmodelled_modes(problem, tiling, machine);
  Kernel({problem, tiling, machine, matrices}).run();
  return machine;
}

bool is_small(const Problem& problem, const ReplayCounts& counts, const ReplayLimits& limits) {
  const auto& size = problem.size;
  return product(size[Axis::m], size[Axis::n], size[Axis::k], problem.batch) <= limits.multiplications &&
         stored_elements(problem) <= limits.stored_elements &&
         counts.mte1().bytes <= static_cast<double>(limits.l0_bytes) &&
         counts.mmads <= static_cast<double>(limits.mmads);
}

}  // namespace
}  // namespace tilingcalc::replaying

tilingcalc::Replay tilingcalc::replay(const Problem& problem, const Tiling& tiling, const ReplayLimits& limits) try {
  using namespace replaying;
  expect_runnable(problem, tiling);
  Machine machine = run_kernel(problem, tiling, limits.steps, nullptr);
  ReplayResult result = ReplayResult::counted;
  if (is_small(problem, machine.counts, limits)) {
    Matrices matrices(problem);
    machine = run_kernel(problem, tiling, limits.steps, &matrices);
    matrices.compare_with_plain_product();
    result = machine.unchecked.empty() ? ReplayResult::exact : ReplayResult::partial;
  }
  // Misplaced data is a fault even if the small integers gave the right sum by chance.
  if (!machine.misplaced.empty()) throw Stop(machine.misplaced);
  return {result, {}, machine.counts, machine.reserved, machine.unchecked};
} catch (const replaying::Stop& fault) {
  return {ReplayResult::wrong, fault.what()};
} catch (const replaying::OutOfSteps&) {
  return {ReplayResult::skipped};
}
