// Unknown ranks and dimensions, which infer functions test for.
#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

namespace Ops::Base {

inline bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{ge::UNKNOWN_DIM_NUM}; }
inline void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }

inline bool IsUnknownShape(const gert::Shape& shape) {
  for (size_t i = 0; i < shape.GetDimNum(); ++i) {
    if (shape.GetDim(i) == ge::UNKNOWN_DIM) return true;
  }
  return false;
}

inline void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape.SetDimNum(rank > 0 ? static_cast<size_t>(rank) : 0);
  for (size_t i = 0; i < shape.GetDimNum(); ++i) shape[i] = ge::UNKNOWN_DIM;
}

// A scalar takes axis 0 and no other.
constexpr bool CheckAxisBounds(int64_t rank, int64_t axis) {
  return rank == 0 ? axis == 0 : -rank <= axis && axis < rank;
}

}  // namespace Ops::Base
