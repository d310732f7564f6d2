#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/problem/groups.hpp"

namespace tilingcalc {

Roofline roofline(const Problem& problem, const Rates& rates) {
  const auto real = [](int64_t number) { return static_cast<double>(number); };
  const double ticks_per_us = real(kCycle * problem.chip->clock_mhz);
  const auto once_us = [&](const Stream& stream, Position position, int64_t batch, int64_t elements) {
    if (position != Position::gm) return 0.0;
    return real(batch) * real(elements) * real(stream.bits * stream.l2_byte) / 8 / ticks_per_us +
           microseconds(problem, rates, stream.first_miss);
  };
  const int64_t c_elements = rows_computed(problem) * problem.size[Axis::n], k = problem.size[Axis::k];
  double reading_us = 0;
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    reading_us +=
        once_us(rates.input[side].stream, operand.position, matrices_read(problem, side), elements_read(problem, side));
  }
  reading_us = std::max(reading_us, microseconds(problem, rates, rates.stored_weights));
  const double fractals = real(problem.batch) * real(c_elements) * real(k) / real(kFractal * kFractal * rates.k_unit);
  return {fractals * real(rates.cube_fractal) / ticks_per_us / real(problem.chip->cube_cores),
          std::max(reading_us, once_us(rates.c, problem.c.position, problem.batch, c_elements))};
}

double memory_floor_us(const Problem& problem) {
  double bits = 0;
  for (const Side side : kSides) {
    const Operand& operand = problem.input[side];
    if (operand.position == Position::gm)
      bits += 1.0 * elements_read(problem, side) * matrices_read(problem, side) * stored_bits(problem, side);
  }
  return bits / 8 / (1000.0 * problem.chip->timing.hbm_gbps);
}

}  // namespace tilingcalc
