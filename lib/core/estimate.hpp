// What the cost model predicts for a tiling. For display: tilings are ranked by an integer cost.
#pragma once

#include <array>
#include <cstdint>

#include "tilingcalc/core/choices.hpp"
#include "tilingcalc/core/side.hpp"

namespace tilingcalc {

enum class Pipe : uint8_t { mte2, mte1, cube, fixpipe, scalar, vector };
inline constexpr std::array kPipes{Pipe::mte2, Pipe::mte1, Pipe::cube, Pipe::fixpipe, Pipe::scalar, Pipe::vector};
const Choices& choices_of(Pipe);

struct Estimate {
  double time_us = 0;
  // On the busiest core.
  EnumArray<Pipe, double, kPipes.size()> pipe_us{};
  Pipe bound = Pipe::cube;
  // Launch and start-up, and split-K's zeroing or reduction. Both are part of time_us.
  double startup_us = 0;
  double reduction_us = 0;
  // Useful cube work over what all of the chip's cubes could do in time_us, from 0 to 1.
  double cube_utilisation = 0;
  // Between global memory and all cores. The largest shapes exceed 64 bits.
  double bytes_moved = 0;
  // Whether timings from a device cover this chip's family, these types and this mode.
  bool calibrated = false;
  // The median error measured on those timings, as a share: 0.08 is 8%. It is 0 unless `calibrated`.
  double typical_error = 0;
};

}  // namespace tilingcalc
