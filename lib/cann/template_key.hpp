// Whether a kernel exists for a tiling key, by the operator's ASCENDC_TPL_SEL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilingcalc {

class TilingScope;

// It is empty if a kernel has the key, or if nothing shows which kernels the operator has.
std::string why_no_kernel_has(uint64_t key, std::string_view op_type, const TilingScope& scope);

}  // namespace tilingcalc
