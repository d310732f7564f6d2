// The graph's shapes and tensors. Contexts use those of gert instead.
#pragma once

#include <utility>
#include <vector>

#include "graph/ascend_string.h"
#include "graph/ge_error_codes.h"
#include "graph/types.h"

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(const std::vector<int64_t>& dims) : dims_(dims) {}

  // 0 for an unknown rank.
  size_t GetDimNum() const { return dims_.size() == 1 && dims_[0] == UNKNOWN_DIM_NUM ? 0 : dims_.size(); }
  int64_t GetDim(size_t idx) const { return idx < dims_.size() ? dims_[idx] : 0; }
  std::vector<int64_t> GetDims() const { return dims_; }
  graphStatus SetDim(size_t idx, int64_t value) {
    if (idx >= dims_.size()) return GRAPH_FAILED;
    dims_[idx] = value;
    return GRAPH_SUCCESS;
  }

  // UNKNOWN_DIM when a dimension is unknown; 0 for no dimensions or on overflow.
  int64_t GetShapeSize() const {
    int64_t size = dims_.empty() ? 0 : 1;
    for (const int64_t dim : dims_) {
      if (dim < 0) return UNKNOWN_DIM;
      if (__builtin_mul_overflow(size, dim, &size)) return 0;
    }
    return size;
  }

 private:
  std::vector<int64_t> dims_;
};

class TensorDesc {
 public:
  TensorDesc() = default;
  explicit TensorDesc(Shape shape, Format format = FORMAT_ND, DataType data_type = DT_FLOAT)
      : shape_(std::move(shape)), format_(format), data_type_(data_type) {}

  Shape GetShape() const { return shape_; }
  Shape GetOriginShape() const { return origin_shape_; }
  Format GetFormat() const { return format_; }
  Format GetOriginFormat() const { return origin_format_; }
  DataType GetDataType() const { return data_type_; }

  void SetShape(const Shape& shape) { shape_ = shape; }
  void SetOriginShape(const Shape& shape) { origin_shape_ = shape; }
  void SetFormat(Format format) { format_ = format; }
  void SetOriginFormat(Format format) { origin_format_ = format; }
  void SetDataType(DataType data_type) { data_type_ = data_type; }

 private:
  Shape shape_, origin_shape_;
  Format format_ = FORMAT_ND, origin_format_ = FORMAT_ND;
  DataType data_type_ = DT_FLOAT;
};

class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(TensorDesc desc, std::vector<uint8_t> data = {}) : desc_(std::move(desc)), data_(std::move(data)) {}

  TensorDesc GetTensorDesc() const { return desc_; }
  const uint8_t* GetData() const { return data_.data(); }
  // In bytes.
  size_t GetSize() const { return data_.size(); }

 private:
  TensorDesc desc_;
  std::vector<uint8_t> data_;
};

}  // namespace ge
