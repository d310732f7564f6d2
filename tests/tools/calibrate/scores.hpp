// How well a set of estimates agrees with the timings.
#pragma once

#include <functional>
#include <vector>

#include "calibrate/samples.hpp"

namespace tilingcalc::tools {

struct Scored {
  const Sample* sample = nullptr;
  double estimated_us = 0, unconverted_us = 0;
};

inline Scored scored(const Sample& sample) { return {&sample, sample.estimated_us(), sample.unconverted_us()}; }

std::vector<Scored> those(const std::vector<Scored>& rows, const std::function<bool(const Sample&)>& wanted);

// Of |estimate - time| / time, by nearest rank; 0 for no rows.
double error_percent(const std::vector<Scored>& rows, int percentile);

struct Ranking {
  int groups = 0;
  // The fastest time over the time of the row that we rank first, averaged. Rows that tie for first share it.
  double percent = 0;
};
// Over the groups of four rows or more.
Ranking ranking(const std::vector<Scored>& rows);

struct Order {
  int pairs = 0, right = 0;
};
// Over the pairs in one group that differ in tiling or template, and by more than 10% in time. A tie is wrong.
Order order(const std::vector<Scored>& rows);

}  // namespace tilingcalc::tools
