// Refuses times that no device gave: those in another unit, those beyond the chip's limits, and our own estimates.
#pragma once

#include <cstdint>
#include <string>

#include "tilingcalc/input/case.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Both calls throw InputError, with the row's place and the likely cause.
class TimeAudit {
 public:
  // `estimate_us` is ours for the row's tiling or, if it has none, for our own choice.
  void add(const Case& row, const Problem& problem, double estimate_us);
  void finish() const;

 private:
  // These count the rows whose time is called `time_us`, and those of them that hold our estimate.
  int64_t suspects_ = 0, estimates_ = 0;
  std::string first_estimate_;
};

}  // namespace tilingcalc
