// Small helpers that many tiling functions begin with.
#pragma once

#include "platform/soc_spec.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops::Base {

// A scalar is taken as a vector of one element.
inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape one_element{1};
  return shape.IsScalar() ? one_element : shape;
}

// It takes a tiling or a parse context.
template <typename Context>
bool IsRegbaseSocVersion(const Context* context) {
  if (context == nullptr) return false;
  const NpuArch arch = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCurNpuArch();
  return arch == NpuArch::DAV_3510 || arch == NpuArch::DAV_5102;
}

}  // namespace Ops::Base
