// Where the TCubeTilings are in an operator's tiling data, and which call of GetTiling each came from.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/runner/decode.hpp"

namespace tilingcalc {

struct Cube {
  CubePlace place;
  Tiling tiling;
  // The call that it came from; null for one that was filled by hand, or not at all.
  const TilingCall* call = nullptr;
};

// Those at the `named` places, and those that a plain struct holds, which are known by their likeness to an answer.
std::vector<Cube> find_cubes(std::string_view data, const std::vector<CubePlace>& named,
                             std::span<const TilingCall> calls);

}  // namespace tilingcalc
