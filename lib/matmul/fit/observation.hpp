// A time from a device, with the matmuls that the model must estimate in order to explain it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

struct TimedMatmul {
  Problem problem;
  Tiling tiling;
  bool is_ours = false;  // the tiling is not known, so our choice stands in
};

struct Observation {
  // The problems' own copy of their chip, so that trial constants can be put in it.
  std::shared_ptr<Profile> chip;
  std::vector<TimedMatmul> matmuls;
  double measured_us = 0;
  double other_us = 0;  // allowed for the part of that time which is no matmul
  double weight = 1;
  // Cross-validation holds out together all that share this.
  std::string shape;
  std::string place;

  // Adds a matmul on `chip`; without a tiling, ours. Throws InputError when there is none.
  void add(Problem problem, const Tiling* tiling = nullptr);
  // Chooses again the tilings that are ours, under the chip's present constants.
  void choose_again();
  double estimated_us() const;
};

// Gives a percentile of the errors by nearest rank, in percent, or 0 if there are none.
double percentile_of(std::vector<double> errors, int percentile);

}  // namespace tilingcalc
