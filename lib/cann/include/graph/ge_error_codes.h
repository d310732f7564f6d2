// What the vendor's functions, and an operator's, return.
#pragma once

#include <cstdint>

// clang-format off
#define TILINGCALC_GRAPH_STATUSES(X)                                                                  \
  X(GRAPH_SUCCESS, 0) X(GRAPH_FAILED, 0xFFFFFFFF) X(GRAPH_PARAM_INVALID, 50331649)                    \
  X(GRAPH_PARAM_OUT_OF_RANGE, 50331644) X(GRAPH_NULL_PTR, 50331538) X(GRAPH_NOT_CHANGED, 1343242304)  \
  X(GRAPH_ADD_OVERFLOW, 50331428) X(GRAPH_MUL_OVERFLOW, 50331427)
// clang-format on

namespace ge {

using graphStatus = uint32_t;
using Status = uint32_t;

#define TILINGCALC_STATUS(name, number) inline constexpr graphStatus name = (number);
TILINGCALC_GRAPH_STATUSES(TILINGCALC_STATUS)
#undef TILINGCALC_STATUS

inline constexpr graphStatus SUCCESS = GRAPH_SUCCESS;
inline constexpr graphStatus FAILED = GRAPH_FAILED;

}  // namespace ge
