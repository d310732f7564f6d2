// The buffer of bytes that a tiling function leaves for its kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

#include "graph/ge_error_codes.h"

namespace gert {

class RuntimeAttrs;

enum class AttrDataType {
  kBool,
  kString,
  kInt32,
  kInt64,
  kUint32,
  kFloat32,
  kFloat16,
  kListBool,
  kListString,
  kListInt32,
  kListInt64,
  kListUint32,
  kListFloat32,
  kListFloat16,
  kListListBool,
  kListListString,
  kListListInt32,
  kListListInt64,
  kListListUint32,
  kListListFloat32,
  kListListFloat16,
  kBfloat16,
  kInt8,
  kInt16,
  kUint8,
  kUint16,
  kUint64,
  kListBfloat16,
  kListInt8,
  kListInt16,
  kListUint8,
  kListUint16,
  kListUint64,
  kListListBfloat16,
  kListListInt8,
  kListListInt16,
  kListListUint8,
  kListListUint16,
  kListListUint64,
  kTypeEnd
};

class TilingData {
 public:
  TilingData() = default;
  TilingData(const TilingData&) = delete;
  TilingData& operator=(const TilingData&) = delete;

  // Zeroed, with size 0; null when it is too large. The caller casts the bytes.
  static std::unique_ptr<uint8_t[]> CreateCap(size_t cap_size) {
    if (cap_size > PTRDIFF_MAX - sizeof(TilingData)) return nullptr;
    std::unique_ptr<uint8_t[]> holder(new (std::nothrow) uint8_t[sizeof(TilingData) + cap_size]());
    if (holder) (new (holder.get()) TilingData)->Init(cap_size, holder.get() + sizeof(TilingData));
    return holder;
  }
  void Init(size_t cap_size, void* data) {
    capacity_ = cap_size;
    data_size_ = 0;
    data_ = static_cast<uint8_t*>(data);
  }

  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return data_size_; }
  // Any size is stored, as in the vendor's; one beyond the capacity makes the buffer full.
  void SetDataSize(size_t size) { data_size_ = size; }
  void* GetData() { return data_; }
  const void* GetData() const { return data_; }

  // The next `size` bytes, or null when they do not fit.
  void* Expand(size_t size) {
    if (data_size_ > capacity_ || size > capacity_ - data_size_) return nullptr;
    data_size_ += size;
    return data_ + (data_size_ - size);
  }

  template <typename T>
  ge::graphStatus Append(const T& data) {
    return Append(std::addressof(data), 1) == ge::GRAPH_SUCCESS ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
  }
  template <typename T>
  ge::graphStatus Append(const T* data, size_t append_num) {
    if (append_num > SIZE_MAX / sizeof(T)) return ge::GRAPH_MUL_OVERFLOW;
    if (append_num == 0) return ge::GRAPH_SUCCESS;
    if (data == nullptr) return ge::GRAPH_NULL_PTR;
    void* room = Expand(append_num * sizeof(T));
    if (room == nullptr) return ge::GRAPH_ADD_OVERFLOW;
    std::memcpy(room, data, append_num * sizeof(T));
    return ge::GRAPH_SUCCESS;
  }

  // Appends an attribute's elements, each converted to the element type of `dst_type`, without a count or a closing
  // zero. It appends nothing and fails when the attribute is missing or no `src_type`, or the bytes do not fit.
  ge::graphStatus AppendConvertedAttrVal(const RuntimeAttrs* attrs, size_t attr_index, AttrDataType src_type,
                                         AttrDataType dst_type);

 private:
  // The alignment carries over to the bytes that CreateCap puts after the object.
  alignas(std::max_align_t) size_t capacity_ = 0;
  size_t data_size_ = 0;
  uint8_t* data_ = nullptr;
};

// Drops a value that does not fit.
template <typename T>
TilingData& operator<<(TilingData& out, const T& data) {
  out.Append(data);
  return out;
}

}  // namespace gert
