// Up to 25 dimensions, by value. No index reaches outside the object.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>

namespace gert {

struct Shape {
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

  Shape() = default;
  // Too many dimensions give rank 0.
  Shape(const std::initializer_list<int64_t>& dims) {
    if (dims.size() > kMaxDimNum) return;
    for (const int64_t dim : dims) AppendDim(dim);
  }

  bool operator==(const Shape& other) const {
    return dim_num_ == other.dim_num_ && std::equal(dims_, dims_ + dim_num_, other.dims_);
  }
  bool operator!=(const Shape& other) const { return !(*this == other); }

  // 1 for rank 0, and kInvalidDimValue on overflow.
  int64_t GetShapeSize() const {
    int64_t size = 1;
    for (size_t i = 0; i < dim_num_; ++i) {
      if (__builtin_mul_overflow(size, dims_[i], &size)) return kInvalidDimValue;
    }
    return size;
  }

  bool IsScalar() const { return dim_num_ == 0; }
  void SetScalar() { dim_num_ = 0; }
  size_t GetDimNum() const { return dim_num_; }
  void SetDimNum(size_t dim_num) { dim_num_ = std::min(dim_num, kMaxDimNum); }

  int64_t GetDim(size_t idx) const { return idx < kMaxDimNum ? dims_[idx] : kInvalidDimValue; }
  // As in the vendor's, the rank grows to `idx`, not to `idx` + 1.
  void SetDim(size_t idx, int64_t dim_value) {
    if (idx >= kMaxDimNum) return;
    dims_[idx] = dim_value;
    dim_num_ = std::max(dim_num_, idx);
  }
  const int64_t& operator[](size_t idx) const { return idx < kMaxDimNum ? dims_[idx] : kInvalidDimValue; }
  int64_t& operator[](size_t idx) { return idx < kMaxDimNum ? dims_[idx] : (out_of_range_ = kInvalidDimValue); }

  Shape& AppendDim(int64_t value) {
    if (dim_num_ < kMaxDimNum) dims_[dim_num_++] = value;
    return *this;
  }

 private:
  size_t dim_num_ = 0;
  int64_t dims_[kMaxDimNum] = {};
  int64_t out_of_range_ = 0;
};

// The element steps of a view.
struct Stride : Shape {
  using Shape::Shape;
  int64_t GetStride(size_t idx) const { return GetDim(idx); }
  void SetStride(size_t idx, int64_t stride) { SetDim(idx, stride); }
  Stride& AppendStride(int64_t stride) { return static_cast<Stride&>(AppendDim(stride)); }
};

}  // namespace gert
