// Published device timings as problems and tilings that the cost model can estimate. Every assumption made where a
// source is silent is in samples.cpp.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem.hpp"

namespace tilingcalc::tools {

enum class Source : uint8_t { sweep, api, linear, aclnn, other_kernels, profiler, w8a8, int8, on_310p };
inline constexpr std::array kSources{Source::sweep, Source::api,           Source::linear,
                                     Source::aclnn, Source::other_kernels, Source::profiler,
                                     Source::w8a8,  Source::int8,          Source::on_310p};

struct Sample {
  Source source = Source::sweep;
  // The problem's own copy of its chip, so that trial constants can be put in it.
  std::shared_ptr<Profile> chip;
  Problem problem;
  Tiling tiling;
  bool searched = false;  // the source gives no tiling, so ours stands in
  double measured_us = 0;
  double vector_us = 0;   // allowed for the part of that time which is no matmul
  double default_us = 0;  // the sweep: the untuned operator on this shape
  // Rows that may be ranked against each other: the same shape, or in the API's examples the same case and chip.
  std::string group;
  std::string place;  // file:line

  double estimated_us() const;
  // As `check` gives it when nobody says that the kernel is cyclic, or converts ND to NZ.
  double unconverted_us() const;
  void search();
};

// Throws InputError.
std::vector<Sample> read_samples(const std::string& folder);

}  // namespace tilingcalc::tools
