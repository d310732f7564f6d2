// Small helpers that many tiling functions begin with.
#pragma once

#include "platform/soc_spec.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace tilingcalc {

template <typename Context>
bool is_register_based(const Context* context) {
  if (context == nullptr) return false;
  const NpuArch arch = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCurNpuArch();
  return arch == NpuArch::DAV_3510 || arch == NpuArch::DAV_5102;
}

}  // namespace tilingcalc

namespace Ops::Base {

// A scalar is taken as a vector of one element.
inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape one_element{1};
  return shape.IsScalar() ? one_element : shape;
}

inline bool IsRegbaseSocVersion(const gert::TilingContext* context) { return tilingcalc::is_register_based(context); }
inline bool IsRegbaseSocVersion(const gert::TilingParseContext* context) {
  return tilingcalc::is_register_based(context);
}

}  // namespace Ops::Base
