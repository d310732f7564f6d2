// Where axes of size 1 go when a shape is padded to its format's rank: "1001" turns [H, W] into [1, H, W, 1].
#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/ge_error_codes.h"
#include "graph/types.h"

namespace gert {

class ExpandDimsType {
 public:
  using AxisIndex = uint64_t;
  static constexpr size_t kMaxExpandSize = 56;

  ExpandDimsType() = default;
  explicit ExpandDimsType(const ge::char_t* expand_dims_type) {
    const size_t length = expand_dims_type != nullptr ? std::strlen(expand_dims_type) : 0;
    if (length > kMaxExpandSize) return;
    size_ = length;
    for (size_t i = 0; i < length; ++i) {
      if (expand_dims_type[i] == '1') SetExpandIndex(i);
    }
  }
  // The top byte is the size, and the low byte the mask.
  explicit ExpandDimsType(int64_t reshape_type_mask) {
    const auto bits = static_cast<uint64_t>(reshape_type_mask);
    if (bits >> kMaxExpandSize > kMaxExpandSize) return;
    size_ = bits >> kMaxExpandSize;
    mask_ = bits & 0xff;
  }

  bool operator==(const ExpandDimsType& other) const { return size_ == other.size_ && mask_ == other.mask_; }
  bool operator!=(const ExpandDimsType& other) const { return !(*this == other); }

  AxisIndex GetFullSize() const { return size_; }
  bool IsExpandIndex(AxisIndex index) const { return index < kMaxExpandSize && ((mask_ >> index) & 1) != 0; }
  void SetExpandIndex(AxisIndex index) {
    if (index < kMaxExpandSize) mask_ |= uint64_t{1} << index;
  }

  // Fails when the shape has too few dimensions for the pattern, or the result too many for a Shape.
  ge::graphStatus Expand(const Shape& shape, Shape& out_shape) const {
    if (shape.GetDimNum() == size_) {
      out_shape = shape;
      return ge::GRAPH_SUCCESS;
    }
    Shape expanded;
    size_t taken = 0;
    for (size_t axis = 0; axis < size_ || taken < shape.GetDimNum(); ++axis) {
      const bool is_new = axis < size_ && IsExpandIndex(axis);
      if (axis == Shape::kMaxDimNum || (!is_new && taken == shape.GetDimNum())) return ge::GRAPH_FAILED;
      expanded.AppendDim(is_new ? 1 : shape.GetDim(taken++));
    }
    out_shape = expanded;
    return ge::GRAPH_SUCCESS;
  }
  ge::graphStatus Expand(Shape& shape) const { return Expand(shape, shape); }

 private:
  uint64_t size_ = 0;
  uint64_t mask_ = 0;
};

}  // namespace gert
