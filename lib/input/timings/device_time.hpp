// Joins a row's measured time to the tiling that it belongs to, whichever reader gave the row.
#pragma once

#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

class DeviceTimes {
 public:
  explicit DeviceTimes(const Reading& reading) : reading_(reading) {}

  // Sets `row.timed`. Where timings are sought, it refuses a row without a time, and leaves the record a tiling only if
  // that was timed. Where requests are sought, it leaves the record none.
  void attach(Case& row);

 private:
  double time_in(const Case& row);

  const Reading& reading_;
  bool has_other_name_ = false;
};

}  // namespace tilingcalc
