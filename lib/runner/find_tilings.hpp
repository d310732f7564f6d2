// Where the TCubeTilings are in an operator's tiling data, and which call of GetTiling each came from.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/runner/decode.hpp"

namespace tilingcalc {

struct FoundTiling {
  CubePlace place;
  Tiling tiling;
  // It is null for a tiling that was filled by hand, or not at all.
  const TilingCall* call = nullptr;
  // The share of that call's answer which it has kept.
  double likeness = 0;
};

// A macro struct names the places of its tilings. In a plain struct they are known by their likeness to an answer of
// GetTiling, or else by the values that their fields usually hold. `input_sizes` counts the elements of each input.
std::vector<FoundTiling> find_tilings(std::string_view data, const std::vector<CubePlace>& named,
                                      std::span<const TilingCall> calls, std::span<const int64_t> input_sizes = {});

}  // namespace tilingcalc
