// Published device timings as problems and tilings that the cost model can estimate. Every assumption made where a
// source is silent is in samples.cpp.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tilingcalc/matmul/fit/observation.hpp"

namespace tilingcalc::tools {

enum class Source : uint8_t {
  sweep,
  api,
  linear,
  aclnn,
  other_kernels,
  profiler,
  w8a8,
  int8,
  moe,
  layers,
  weight_only,
  on_310p
};
inline constexpr size_t kSourceCount = static_cast<size_t>(Source::on_310p) + 1;

struct Sample : Observation {
  Source source = Source::sweep;
  double default_us = 0;  // the sweep: the untuned operator on this shape
  // Rows that may be ranked against each other: the same shape, or in the API's examples the same case and chip.
  std::string group;

  const Problem& problem() const { return matmuls.front().problem; }
  const Tiling& tiling() const { return matmuls.front().tiling; }
  // As `check` gives it when nobody says that the kernel is cyclic, or converts ND to NZ.
  double unconverted_us() const;
};

// With their weights in the fit. Throws InputError.
std::vector<Sample> read_samples(const std::string& folder);

}  // namespace tilingcalc::tools
