// The cost model's constants: the `timing` section of a profile.
#pragma once

#include <cstdint>

namespace tilingcalc {

// X(name, least, most). All are integers, so that every compiler and CPU ranks tilings alike.
#define TILINGCALC_TIMING_FIELDS(X) \
  X(calibrated, 0, 1)               \
  X(startup_ns, 0, 1'000'000'000)

struct Timing {
#define X(name, least, most) int64_t name = least;
  TILINGCALC_TIMING_FIELDS(X)
#undef X

  bool operator==(const Timing&) const = default;
};

}  // namespace tilingcalc
