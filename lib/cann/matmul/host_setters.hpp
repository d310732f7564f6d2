// The C++ that tells one of the vendor's tilers a problem.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

using Lines = std::vector<std::string>;

inline std::string api_name(Position position) { return "TPosition::" + upper_case(name_of(position)); }
inline std::string api_name(Format format) { return "CubeFormat::" + upper_case(name_of(format)); }

// The statements make `tiler` from `platform` and call its setters. They need `using namespace matmul_tiling`.
Lines host_setters(const Problem& problem);

// SetSingleShape also pins usedCoreNum and the other axes, so it serves only when they are all pinned.
bool pins_grid(const Problem& problem);

}  // namespace tilingcalc
