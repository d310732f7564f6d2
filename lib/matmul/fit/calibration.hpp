// One chip's profile, fitted to a user's timings. Its present constants are the anchors.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/fit/fit.hpp"

namespace tilingcalc {

// Cross-validation needs a shape for each fold.
inline constexpr size_t kLeastShapes = 5;
inline constexpr size_t kMostObservations = 10'000;

struct Calibration {
  // As it was, unless the fit `is_better`.
  Profile profile;
  bool is_better = false;
  size_t shapes = 0;

  // The rest is empty with fewer than kLeastShapes.
  std::vector<FreeConstant> freed;
  FittedValues values;
  // Of the memory's rate, L2's and the start-up, those that the timings say too little about.
  std::vector<std::string> undetermined;
  // Repeats are merged into one with their median.
  std::vector<Observation> observations;
  // For each of those: under the profile as it was, and under a fit that did not see its shape.
  std::vector<double> before_us, held_out_us;

  std::vector<double> errors_of(const std::vector<double>& estimates) const;
};

// The observations share one `chip`, and have one matmul each. Throws InputError past kMostObservations.
Calibration calibrate(std::vector<Observation> observations);

}  // namespace tilingcalc
