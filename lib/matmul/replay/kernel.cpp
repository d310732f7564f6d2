#include "tilingcalc/matmul/replay/kernel.hpp"

#include <fmt/core.h>

#include <numeric>

#include "tilingcalc/matmul/replay/feed.hpp"

namespace tilingcalc::replaying {
namespace {

// The width of a cube instruction's size fields.
constexpr int64_t kLongestMmadSide = 4095;
constexpr int64_t kColumnScaleBytes = 8;

void expect_runnable(const Problem& problem, const Tiling& tiling) {
  const auto expect = [&](std::initializer_list<Field> fields, int64_t least, int64_t most) {
    for (const Field field : fields) {
      if (tiling[field] >= least && tiling[field] <= most) continue;
      throw Fault(fmt::format("no kernel runs with {} {}", name_of(field), tiling[field]));
    }
  };
  using enum Field;
  expect({usedCoreNum}, 1, problem.chip->cores_in(problem.mode));
  expect({M, N, Ka, Kb, singleCoreM, singleCoreN, singleCoreK}, 1, INT32_MAX);
  expect({depthA1, depthB1, stepM, stepN, stepKa, stepKb}, 1, INT32_MAX);
  expect({baseM, baseN, baseK}, 1, kLongestMmadSide);
  expect({dbL0A, dbL0B, dbL0C}, 1, 2);
  expect({iterateOrder, isBias}, 0, 1);
}

class Kernel {
 public:
  Kernel(const Problem& problem, const Tiling& tiling, Machine& machine, Matrices* matrices)
      : problem_(problem),
        tiling_(tiling),
        machine_(machine),
        matrices_(matrices),
        feed_{{Feed(problem, tiling, Side::a, machine, matrices), Feed(problem, tiling, Side::b, machine, matrices)}},
        stored_c_(storage_of(problem.c, tiling.M, tiling.N)),
        adds_to_c_(tiling.singleCoreK < problem.size[Axis::k]) {
    reserve_for_c();
  }

  // Work items share nothing, so which core takes which changes neither C nor the totals.
  void run() {
    const auto along = [&](Axis axis, const auto& visit) {
      const Span whole{0, problem_.size[axis]};
      machine_.loop(ceil_div(whole.size, tiling_.single(axis)), 1, 0, [&](int64_t index) {
        core_[axis] = whole.piece(index, tiling_.single(axis));
        visit();
      });
    };
    machine_.loop(problem_.batch, 1, 0, [&](int64_t matrix) {
      matrix_ = matrix;
      if (adds_to_c_ && matrices_ != nullptr) zero_c();
      along(Axis::k, [&] { along(Axis::n, [&] { along(Axis::m, [&] { run_work_item(); }); }); });
    });
  }

 private:
  void reserve_for_c() {
    const int64_t block = round_up(tiling_.baseM, kFractal) * round_up(tiling_.baseN, kFractal);
    const int64_t blocks = int64_t{tiling_.dbL0C} * (problem_.schedule == Schedule::outer ? 2 : 1);
    machine_.reserve(Buffer::l0c, block * blocks * kAccumulatorBytes, "C");
    if (matrices_ != nullptr) l0c_.resize(block);
    if (problem_.c.position == Position::vecin || !problem_.chip->has_fixpipe) {
      machine_.reserve(Buffer::ub, bytes_of(product(tiling_.baseM, tiling_.baseN), problem_.c.bits), "C");
    }

    const Bias& bias = problem_.bias;
    const int64_t block_bias = bytes_of(tiling_.baseN, bias.bits), core_bias = bytes_of(tiling_.singleCoreN, bias.bits);
    if (tiling_.isBias == 1 && bias.position == Position::vecout) machine_.reserve(Buffer::ub, core_bias, "the bias");
    if (!problem_.chip->has_bias_table()) return;
    if (tiling_.isBias == 1) {
      machine_.reserve(Buffer::l1, std::max(block_bias, bias.position == Position::tscm ? core_bias : 0), "the bias");
      machine_.reserve(Buffer::bt, tiling_.baseN * kAccumulatorBytes, "the bias");
    }
    if (problem_.dequant == Dequant::tensor) {
      machine_.reserve(Buffer::l1, tiling_.baseN * kColumnScaleBytes, "the dequantisation scales");
    }
  }

  void zero_c() {
    for (int64_t m = 0; m < problem_.size[Axis::m]; ++m) {
      for (int64_t n = 0; n < problem_.size[Axis::n]; ++n) matrices_->c(matrix_, stored_c_.offset(m, n)) = 0;
    }
  }

  int64_t base_blocks(Axis axis) const { return ceil_div(core_[axis].size, tiling_.base(axis)); }

  // Order 0 moves along M first, so B's windows change slowest; order 1 is its mirror.
  void run_work_item() {
    for (const Side side : kSides) feed_[side].start(matrix_, {core_[axis_of(side)], core_[Axis::k]});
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
    start_accumulators(rows, columns);

    // MDL looks at its windows once per round of the smaller step.
    const int64_t round = std::min(tiling_.stepKa, tiling_.stepKb), k_blocks = base_blocks(Axis::k);
    const int64_t period = std::min(std::lcm(a.k_period(), b.k_period()), k_blocks);
    machine_.loop(k_blocks, period, std::max(a.k_lead(), b.k_lead()), [&](int64_t k_block) {
      for (const Side side : kSides) {
        if (k_block % round == 0) feed_[side].fetch_window(block[side], k_block);
      }
      const int8_t* const l0a = a.load(block[Side::a], k_block);
      const int8_t* const l0b = b.load(block[Side::b], k_block);
      machine_.count_mmad();
      if (matrices_ == nullptr) return;
      const int64_t k = core_[Axis::k].piece(k_block, tiling_.baseK).size;
      for (int64_t m = 0; m < rows.size; ++m) {
        for (int64_t n = 0; n < columns.size; ++n) l0c_[m * columns.size + n] += dot(l0a + m * k, l0b + n * k, k);
      }
    });
    write_out(rows, columns);
  }

  void start_accumulators(const Span& rows, const Span& columns) {
    const bool has_bias = tiling_.isBias == 1;
    if (has_bias && problem_.bias.position != Position::tscm) {
      machine_.count(machine_.counts.bias, columns.size, problem_.bias.bits);
    }
    for (int64_t m = 0; matrices_ != nullptr && m < rows.size; ++m) {
      for (int64_t n = 0; n < columns.size; ++n) {
        l0c_[m * columns.size + n] = has_bias ? matrices_->bias(columns.start + n) : 0;
      }
    }
  }

  void write_out(const Span& rows, const Span& columns) {
    if (problem_.dequant == Dequant::tensor) {
      machine_.count(machine_.counts.dequant_scales, columns.size, 8 * kColumnScaleBytes);
    }
    const int64_t bits = adds_to_c_ && problem_.deterministic ? 8 * kAccumulatorBytes : problem_.c.bits;
    if (problem_.c.position != Position::co1) machine_.count(machine_.counts.c, rows.size * columns.size, bits);
    for (int64_t m = 0; matrices_ != nullptr && m < rows.size; ++m) {
      for (int64_t n = 0; n < columns.size; ++n) {
        int32_t& element = matrices_->c(matrix_, stored_c_.offset(rows.start + m, columns.start + n));
        element = l0c_[m * columns.size + n] + (adds_to_c_ ? element : 0);
      }
    }
  }

  const Problem& problem_;
  const Tiling& tiling_;
  Machine& machine_;
  Matrices* matrices_;
  SidePair<Feed> feed_;
  const Storage stored_c_;
  const bool adds_to_c_;
  std::vector<int32_t> l0c_;

  // The work item at hand.
  int64_t matrix_ = 0;
  PerAxis<Span> core_{};
};

}  // namespace

void run_kernel(const Problem& problem, const Tiling& tiling, Machine& machine, Matrices* matrices) {
  expect_runnable(problem, tiling);
  Kernel(problem, tiling, machine, matrices).run();
}

}  // namespace tilingcalc::replaying
