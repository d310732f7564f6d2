// What a device needs in order to time tilings, and the manifest that takes the times back.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

inline constexpr size_t kMostLaunches = 10'000;

struct TrialFile {
  std::string name, content;
};

// Each record, which must have a tiling, is followed by its runners-up. That is the order of the launches.
std::vector<TrialFile> trial_files(std::span<const Record> records);

}  // namespace tilingcalc
