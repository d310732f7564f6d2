// Tiling on the device. Here the function is run on the host, for an operator that registers no other.
#pragma once

#include "register/op_impl_registry.h"

namespace optiling {

class DeviceOpImplRegister {
 public:
  explicit DeviceOpImplRegister(const char* opType) : entry_(opType) {}

  DeviceOpImplRegister& Tiling(gert::OpImplRegisterV2::TilingKernelFunc func) {
    if (entry_.impl().tiling == nullptr) entry_.impl().tiling = func;
    return *this;
  }

 private:
  gert::OpImplRegisterV2 entry_;
};

}  // namespace optiling

#define DEVICE_IMPL_OP_OPTILING(optype)                                                      \
  [[maybe_unused]] static ::optiling::DeviceOpImplRegister TILINGCALC_UNIQUE(device_impl_) = \
      ::optiling::DeviceOpImplRegister(#optype)
