#include "tilingcalc/matmul/model/estimate.hpp"

#include "tilingcalc/matmul/model/cost.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/model/traffic.hpp"

namespace tilingcalc {
namespace {

// Timings cover one product, or groups of them, of plain matrices in global memory, on the cube cores, with K whole.
bool has_timed_mode(const Problem& problem, const GridCost& grid) {
  const auto is_plain = [](const auto& matrix) {
    return matrix.position == Position::gm && (matrix.format == Format::nd || matrix.format == Format::nz);
  };
  return std::ranges::all_of(problem.input, is_plain) && is_plain(problem.c) && !problem.is_batched() && !problem.mx &&
         !problem.sparse && !problem.hf32 && problem.dequant != Dequant::tensor && problem.mode == Mode::cube &&
         problem.schedule == Schedule::inner && !grid.splits_k && !problem.weight_only;
}

ErrorFigure figure_of_type(int64_t bits) {
  if (bits == 16) return &Timing::float16_error_percent;
  return bits == 32 ? &Timing::float32_error_percent : &Timing::int8_error_percent;
}

// Gives 0 when no timing has the problem's chip, types and size.
int64_t error_percent(const Problem& problem, double time_us) {
  const Timing& timing = problem.chip->timing;
  const Operand& a = problem.input[Side::a];
  if (timing.calibrated == 0 || a.dtype != problem.input[Side::b].dtype || bits_of(problem.output_dtype()) < 16)
    return 0;
  // The figures by size come mostly from 16-bit timings, so another type needs timings of its own too.
  const bool has_timed_type =
      a.bits == 16 || ((a.dtype == Dtype::float32 || a.dtype == Dtype::int8) && timing.*figure_of_type(a.bits) != 0);
  return has_timed_type ? timing.*error_figure_of(problem, time_us) : 0;
}

}  // namespace

ErrorFigure error_figure_of(const Problem& problem, double time_us) {
  constexpr double kShortUs = 7, kMediumUs = 50;
  constexpr int64_t kNarrow = 64;
  const int64_t bits = problem.input[Side::a].bits;
  if (time_us < kShortUs) return &Timing::short_error_percent;
  if (problem.size[Axis::n] <= kNarrow || (bits == 32 && problem.size[Axis::m] <= kNarrow)) {
    return &Timing::narrow_error_percent;
  }
  return time_us < kMediumUs ? &Timing::medium_error_percent : figure_of_type(bits);
}

Estimate estimate(const Problem& problem, const Tiling& tiling) { return estimate(problem, rates_of(problem), tiling); }

Estimate estimate(const Problem& problem, const Rates& rates, const Tiling& tiling) {
  const Stages stages = stages_of(rates, tiling);
  const Feed &a = stages.feed[Side::a], &b = stages.feed[Side::b];
  const EnumArray<Pipe, Cost, kPipes.size()> pipes{{a.time + b.time + stages.block.column_vectors, stages.compute.mte1,
                                                    stages.compute.cube, stages.block.fixpipe,
                                                    stages.compute.scalar + a.scalar + b.scalar, stages.block.vector}};
  const double unit_us = microseconds(problem, rates, 1);
  const auto us = [&](Cost cost) { return static_cast<double>(cost) * unit_us; };
  const int64_t error = has_timed_mode(problem, stages.grid) ? error_percent(problem, us(stages.total())) : 0;
  Estimate result{.time_us = us(stages.total()),
                  .startup_us = us(stages.grid.fixed - stages.grid.reduction),
                  .reduction_us = us(stages.grid.reduction),
                  .bytes_moved = traffic_of(problem, tiling).gm_bytes,
                  .calibrated = error != 0,
                  .typical_error = static_cast<double>(error) / 100};
  for (const Pipe pipe : kPipes) {
    result.pipe_us[pipe] = us(pipes[pipe]);
    if (pipes[pipe] > pipes[result.bound]) result.bound = pipe;
  }
  result.cube_utilisation = std::min(1.0, roofline(problem, rates).cube_us / result.time_us);
  return result;
}

}  // namespace tilingcalc
