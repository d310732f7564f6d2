#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {

Estimate estimate(const Problem& problem, const Tiling& tiling) {
  const double cycles = 1.0 * tiling.singleCoreM * tiling.singleCoreN * tiling.singleCoreK / 4096;
  Estimate result;
  result.time_us = result.pipe_us[Pipe::cube] = cycles / problem.chip->clock_mhz;
  return result;
}

}  // namespace tilingcalc
