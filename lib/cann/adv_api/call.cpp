#include "tilingcalc/cann/adv_api/call.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/faults.hpp"
#include "toolchain/slog.h"

namespace optiling {

#define TILINGCALC_REGISTER(Name) REGISTER_TILING_DATA_CLASS(Name##OpApi, Name)
TILINGCALC_API_STRUCTS(TILINGCALC_REGISTER)
TILINGCALC_REGISTER(Mc2InitTiling)
TILINGCALC_REGISTER(Mc2CcTiling)
#undef TILINGCALC_REGISTER

}  // namespace optiling

namespace tilingcalc::adv_api {
bool is_wide_integer(ge::DataType type) {
  return type == ge::DT_INT32 || type == ge::DT_UINT32 || type == ge::DT_INT64 || type == ge::DT_UINT64;
}

bool is_sortable(ge::DataType type) {
  return is_wide_integer(type) || type == ge::DT_INT8 || type == ge::DT_UINT8 || type == ge::DT_INT16 ||
         type == ge::DT_UINT16 || type == ge::DT_FLOAT || type == ge::DT_FLOAT16 || type == ge::DT_BF16;
}

void Call::warn(std::string_view what) const {
  constexpr size_t kMostComplaints = 8;
  const std::string message = fmt::format("{} {}", function_, what);
  TilingScope* scope = TilingScope::current();
  if (scope == nullptr) return slog::print(DLOG_ERROR, "", "%s", message.c_str());
  const Finding finding = finding_of(Fault::tiling_api, message);
  if (scope->findings.size() < kMostComplaints && std::ranges::count(scope->findings, finding) == 0) {
    scope->findings.push_back(finding);
  }
}

bool Call::needs(bool condition, std::string_view what) const {
  if (!condition) warn(fmt::format("refused the call and gave no result: it needs {}", what));
  return condition;
}

bool Call::needs_elements(const ge::Shape& shape) const {
  return needs(shape.GetShapeSize() > 0 && elements(shape) > 0, "a shape with elements");
}

bool Call::needs_rank(const ge::Shape& shape, size_t rank) const {
  return shape.GetDimNum() == rank || needs(false, fmt::format("a shape of rank {}, not {}", rank, shape.GetDimNum()));
}

bool Call::needs_half_or_float(uint32_t type_size) const {
  return needs(type_size == kHalf || type_size == kFloat, "a type size of 2 or 4");
}

bool Call::needs_type_size(uint32_t type_size) const {
  return needs(type_size > 0 && type_size <= kBlock, "a type size of 1 to 32");
}

std::string Call::version(const char* key) const {
  const TilingScope* scope = TilingScope::current();
  if (platform_ == nullptr && scope != nullptr && scope->chip) return platform_infos(scope->chip).text("version", key);
  const auto* platform = platform_ != nullptr ? platform_ : platform_ascendc::PlatformAscendCManager::GetInstance();
  return platform != nullptr && platform->infos() != nullptr ? platform->infos()->text("version", key) : "";
}

Arch Call::arch() const {
  const std::string number = version("NpuArch");
  if (number == "2002") return Arch::v2002;
  if (number == "3510") return Arch::v3510;
  if (number != "2201") warn("depends on the chip, and CANN's answers for this one are not known: a 910B's are used");
  return Arch::v2201;
}

}  // namespace tilingcalc::adv_api
