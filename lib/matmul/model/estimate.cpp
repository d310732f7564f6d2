#include "tilingcalc/matmul/model/estimate.hpp"

#include "tilingcalc/matmul/model/cost.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/model/traffic.hpp"

namespace tilingcalc {

Estimate estimate(const Problem& problem, const Tiling& tiling) { return estimate(problem, rates_of(problem), tiling); }

Estimate estimate(const Problem& problem, const Rates& rates, const Tiling& tiling) {
  const Stages stages = stages_of(rates, tiling);
  const Feed &a = stages.feed[Side::a], &b = stages.feed[Side::b];
  const EnumArray<Pipe, Cost, kPipes.size()> pipes{{a.time + b.time + stages.block.column_vectors, stages.compute.mte1,
                                                    stages.compute.cube, stages.block.fixpipe,
                                                    stages.compute.scalar + a.scalar + b.scalar}};
  const double unit_us = microseconds(problem, rates, 1);
  const auto us = [&](Cost cost) { return static_cast<double>(cost) * unit_us; };
  Estimate result{.time_us = us(stages.total()),
                  .startup_us = us(rates.startup),
                  .reduction_us = us(stages.grid.reduction),
                  .bytes_moved = traffic_of(problem, tiling).gm_bytes,
                  .calibrated = problem.chip->timing.calibrated != 0};
  for (const Pipe pipe : kPipes) {
    result.pipe_us[pipe] = us(pipes[pipe]);
    if (pipes[pipe] > pipes[result.bound]) result.bound = pipe;
  }
  result.cube_utilisation = std::min(1.0, roofline(problem, rates).cube_us / result.time_us);
  return result;
}

}  // namespace tilingcalc
