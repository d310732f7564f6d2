// Where a tensor's elements are. The memory is always borrowed.
#pragma once

#include <cstddef>

namespace gert {

using TensorAddress = void*;
using ConstTensorAddress = const void*;

// kFollowing: right after the Tensor object.
enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };

class TensorData {
 public:
  // The vendor's second parameter is a memory manager, which only null can stand for here.
  TensorData(TensorAddress addr = nullptr, std::nullptr_t = nullptr, size_t size = 0,
             TensorPlacement placement = kTensorPlacementEnd)
      : addr_(addr), size_(size), placement_(placement) {}

  TensorAddress GetAddr() const { return addr_; }
  size_t GetSize() const { return size_; }
  TensorPlacement GetPlacement() const { return placement_; }
  void SetAddr(ConstTensorAddress addr, std::nullptr_t) { addr_ = const_cast<TensorAddress>(addr); }
  void SetSize(size_t size) { size_ = size; }
  void SetPlacement(TensorPlacement placement) { placement_ = placement; }

 private:
  TensorAddress addr_;
  size_t size_;
  TensorPlacement placement_;
};

}  // namespace gert
