// The two limits that no tiling of a problem beats, start-up aside.
#pragma once

#include "tilingcalc/matmul/model/rates.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

struct Roofline {
  // Every cube of the chip busy, with no padding.
  double cube_us = 0;
  // The longer of reading A and B once and writing C once, at the chip's rate for what L2 holds of them.
  double memory_us = 0;
};

Roofline roofline(const Problem& problem, const Rates& rates);
inline Roofline roofline(const Problem& problem) { return roofline(problem, rates_of(problem)); }

// The time that device memory needs to deliver A and B once.
double memory_floor_us(const Problem& problem);

}  // namespace tilingcalc
