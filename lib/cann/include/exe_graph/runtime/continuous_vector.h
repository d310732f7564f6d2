// Lists whose elements lie right after their header, in one block of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "graph/ge_error_codes.h"

namespace gert {

class ContinuousVector {
 public:
  ContinuousVector() = default;
  ContinuousVector(const ContinuousVector&) = delete;
  ContinuousVector& operator=(const ContinuousVector&) = delete;

  // Zeroed, with size 0; null when it is too large. The caller casts the bytes.
  template <typename T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity, size_t& total_size) {
    if (capacity > (PTRDIFF_MAX - sizeof(ContinuousVector)) / sizeof(T)) return nullptr;
    total_size = sizeof(ContinuousVector) + capacity * sizeof(T);
    std::unique_ptr<uint8_t[]> holder(new (std::nothrow) uint8_t[total_size]());
    if (holder) (new (holder.get()) ContinuousVector)->Init(capacity);
    return holder;
  }
  template <typename T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
    size_t total_size = 0;
    return Create<T>(capacity, total_size);
  }
  void Init(size_t capacity) {
    capacity_ = capacity;
    size_ = 0;
  }

  size_t GetSize() const { return size_; }
  size_t GetCapacity() const { return capacity_; }
  ge::graphStatus SetSize(size_t size) {
    if (size > capacity_) return ge::GRAPH_PARAM_OUT_OF_RANGE;
    size_ = size;
    return ge::GRAPH_SUCCESS;
  }
  const void* GetData() const { return this + 1; }
  void* MutableData() { return this + 1; }

 private:
  uint64_t capacity_ = 0;
  uint64_t size_ = 0;
};

template <typename T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
  T* MutableData() { return static_cast<T*>(ContinuousVector::MutableData()); }
};

// The header is followed by each list's distance from it, in bytes.
class ContinuousVectorVector {
 public:
  ContinuousVectorVector(const ContinuousVectorVector&) = delete;
  ContinuousVectorVector& operator=(const ContinuousVectorVector&) = delete;

  size_t GetSize() const { return size_; }
  const ContinuousVector* Get(size_t index) const {
    if (index >= size_) return nullptr;
    const uint64_t distance = reinterpret_cast<const uint64_t*>(this + 1)[index];
    return reinterpret_cast<const ContinuousVector*>(reinterpret_cast<const uint8_t*>(this) + distance);
  }

 private:
  uint64_t size_;
};

}  // namespace gert
