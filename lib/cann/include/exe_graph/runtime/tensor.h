// Shapes, formats and an element type; and the elements too, for an input whose values the operator needs.
#pragma once

#include <memory>
#include <new>

#include "exe_graph/runtime/storage_format.h"
#include "exe_graph/runtime/storage_shape.h"
#include "exe_graph/runtime/tensor_data.h"

namespace gert {

class Tensor : public TypedFormat {
 public:
  Tensor() = default;
  Tensor(const StorageShape& storage_shape, const StorageFormat& storage_format, ge::DataType data_type)
      : TypedFormat(data_type, storage_format), shape_(storage_shape) {}
  Tensor(const StorageShape& storage_shape, const StorageFormat& storage_format, TensorPlacement placement,
         ge::DataType data_type, TensorAddress addr, std::nullptr_t /*manager*/ = nullptr)
      : Tensor(storage_shape, storage_format, data_type) {
    const int64_t bytes = ge::GetSizeInBytes(GetShapeSize(), data_type);
    data_ = {addr, nullptr, bytes > 0 ? static_cast<size_t>(bytes) : 0, placement};
  }

  // A tensor with room for `shape_size` elements right after it. The caller casts the bytes.
  static std::unique_ptr<uint8_t[]> CreateFollowing(int64_t shape_size, ge::DataType dt, size_t& total_size) {
    const int64_t bytes = ge::GetSizeInBytes(shape_size, dt);
    if (bytes < 0) return nullptr;
    total_size = sizeof(Tensor) + static_cast<size_t>(bytes);
    std::unique_ptr<uint8_t[]> holder(new (std::nothrow) uint8_t[total_size]());
    if (holder) (new (holder.get()) Tensor({}, {}, kFollowing, dt, nullptr))->SetSize(static_cast<size_t>(bytes));
    return holder;
  }

  const StorageShape& GetShape() const { return shape_; }
  StorageShape& GetShape() { return shape_; }
  const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
  const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
  Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
  Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
  // Elements of the storage shape.
  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }

  // In bytes.
  size_t GetSize() const { return data_.GetSize(); }
  void SetSize(size_t size) { data_.SetSize(size); }
  TensorPlacement GetPlacement() const { return data_.GetPlacement(); }
  void SetPlacement(TensorPlacement placement) { data_.SetPlacement(placement); }
  const TensorData& GetTensorData() const { return data_; }
  TensorData& MutableTensorData() { return data_; }
  void SetData(const TensorData& data) { data_ = data; }

  const void* GetAddr() const { return GetPlacement() == kFollowing ? this + 1 : data_.GetAddr(); }
  void* GetAddr() { return GetPlacement() == kFollowing ? this + 1 : data_.GetAddr(); }
  template <typename T>
  const T* GetData() const {
    return static_cast<const T*>(GetAddr());
  }
  template <typename T>
  T* GetData() {
    return static_cast<T*>(GetAddr());
  }

  // tilingcalc's own. Only a TensorV2 has an offset, and only one with strides is a view.
  const Stride* view_stride() const { return offset_ >= 0 ? &stride_ : nullptr; }
  int64_t view_offset() const { return offset_; }

 protected:
  Stride stride_;
  int64_t offset_ = -1;

 private:
  StorageShape shape_;
  TensorData data_;
};

// A tensor that can be a view of other memory, with strides and an offset in elements.
class TensorV2 : public Tensor {
 public:
  TensorV2() { offset_ = 0; }
  TensorV2(const StorageShape& storage_shape, const StorageFormat& storage_format, ge::DataType data_type)
      : Tensor(storage_shape, storage_format, data_type) {
    offset_ = 0;
  }
  TensorV2(const StorageShape& storage_shape, const StorageFormat& storage_format, TensorPlacement placement,
           ge::DataType data_type, TensorAddress addr, std::nullptr_t /*manager*/ = nullptr, const Stride& stride = {},
           int64_t offset = 0)
      : Tensor(storage_shape, storage_format, placement, data_type, addr) {
    stride_ = stride;
    offset_ = offset;
  }

  const Stride& GetStride() const { return stride_; }
  Stride& MutableStride() { return stride_; }
  int64_t GetOffset() const { return offset_; }
  void SetOffset(int64_t offset) { offset_ = offset; }
};

}  // namespace gert
