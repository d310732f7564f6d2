#include "tilingcalc/cann/answers/setter_log.hpp"

#include <fmt/core.h>

#include "graph/utils/type_utils.h"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

namespace api = matmul_tiling;

// `names` are the enumerators from the value `first` on.
template <typename Enum>
std::string enumerator(std::string_view type, Enum value, std::string_view names, Enum first = {}) {
  const std::vector<std::string_view> list = split(names, ' ');
  const auto index = static_cast<size_t>(value) - static_cast<size_t>(first);
  return index < list.size() ? fmt::format("{}::{}", type, list[index])
                             : fmt::format("static_cast<{}>({})", type, static_cast<int32_t>(value));
}

// These sizes and the version are all that a tiler takes from a platform.
std::vector<std::string> declaration(const platform_ascendc::PlatformAscendC& platform) {
  using Memory = platform_ascendc::CoreMemType;
  const auto size_of = [&](Memory memory) {
    uint64_t size = 0;
    platform.GetCoreMemSize(memory, size);
    return size;
  };
  return declare_platform_info("platform.GetSocVersion()", size_of(Memory::L1), size_of(Memory::L0_C),
                               size_of(Memory::UB), size_of(Memory::L0_A), size_of(Memory::L0_B));
}

}  // namespace

std::string cpp_value(bool value) { return value ? "true" : "false"; }
std::string cpp_value(int32_t value) { return std::to_string(value); }
std::string cpp_value(api::TPosition value) {
  return enumerator("TPosition", value, "GM A1 A2 B1 B2 C1 C2 CO1 CO2 VECIN VECOUT VECCALC SPM TSCM");
}
std::string cpp_value(api::CubeFormat value) {
  return enumerator("CubeFormat", value, "ND NZ ZN ZZ NN ND_ALIGN SCALAR VECTOR COLUMN_MAJOR");
}
std::string cpp_value(api::MatrixTraverse value) { return enumerator("MatrixTraverse", value, "NOSET FIRSTM FIRSTN"); }
std::string cpp_value(api::MatrixMadType value) { return enumerator("MatrixMadType", value, "NORMAL HF32 MXMODE"); }
std::string cpp_value(api::DequantType value) { return enumerator("DequantType", value, "SCALAR TENSOR"); }
std::string cpp_value(api::ScheduleType value) {
  return enumerator("ScheduleType", value, "INNER_PRODUCT OUTER_PRODUCT N_BUFFER_33");
}
std::string cpp_value(api::DataType value) {
  const std::string name = ge::TypeUtils::DataTypeToSerialString(static_cast<ge::DataType>(value));
  if (value < api::DataType::DT_BFLOAT16 && name.starts_with("DT_")) return "DataType::" + name;
  return enumerator(
      "DataType", value,
      "DT_BFLOAT16 DT_HIFLOAT8 DT_FLOAT8_E4M3FN DT_FLOAT8_E5M2 DT_FLOAT4_E2M1 DT_FLOAT8_E8M0 DT_FLOAT4_E1M2",
      api::DataType::DT_BFLOAT16);
}

std::vector<std::string> declare_platform_info(std::string_view soc_version, uint64_t l1, uint64_t l0c, uint64_t ub,
                                               uint64_t l0a, uint64_t l0b) {
  return {"PlatformInfo info;", fmt::format("info.socVersion = {};", soc_version),
          fmt::format("info.l1Size = {}; info.l0CSize = {}; info.ubSize = {}; info.l0ASize = {}; info.l0BSize = {};",
                      l1, l0c, ub, l0a, l0b)};
}

void SetterLog::start(const api::MatmulTilerData& data) {
  *this = {};
  const TilingScope* scope = TilingScope::current();
  if (scope != nullptr && scope->search.involves_cann()) shown_ = data;
}

void SetterLog::start(const api::MatmulTilerData& data, const api::PlatformInfo& info) {
  start(data);
  if (!is_kept()) return;
  const int version = static_cast<int>(info.socVersion);
  platform_info_ = declare_platform_info(fmt::format("static_cast<platform_ascendc::SocVersion>({})", version),
                                         info.l1Size, info.l0CSize, info.ubSize, info.l0ASize, info.l0BSize);
  constructor_arguments_ = "(info)";
}

// CANN's platform for the chip's name stands in for this one, unless its sizes were changed.
void SetterLog::start(const api::MatmulTilerData& data, const platform_ascendc::PlatformAscendC& platform) {
  start(data);
  if (!is_kept()) return;
  const ProfilePtr& chip = TilingScope::current()->chip;
  fe::PlatFormInfos usual = platform_infos(chip ? find_profile(chip->name) : nullptr);
  const bool is_usual = declaration(platform) == declaration(platform_ascendc::PlatformAscendC(&usual));
  if (!is_usual) platform_info_ = declaration(platform);
  constructor_arguments_ = is_usual ? "(platform)" : "(info)";
}

void SetterLog::add_assignments(const api::MatmulTilerData& data) {
#define X(member) \
  if (data.member != shown_->member) statements_.push_back("tiler." #member " = " + cpp_value(data.member) + ";");
  // clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define OPERAND(name) X(name.pos) X(name.type) X(name.dataType) X(name.isTrans) \
  X(name.hasSetScaleType) X(name.scalePos) X(name.scaleType) X(name.isScaleTrans)
// NOLINTEND(bugprone-macro-parentheses)
#define AXES(name) X(name##M) X(name##N) X(name##K)
#define LAYOUT(name, second, last) X(name##B) X(name##second) X(name##N) X(name##G) X(name##last)
  OPERAND(aType_) OPERAND(bType_) OPERAND(cType_) OPERAND(biasType_) X(isBias) X(orgM) X(orgN) X(orgKa) X(orgKb)
  LAYOUT(aLayoutInfo, S, D) LAYOUT(bLayoutInfo, S, D) LAYOUT(cLayoutInfo, S1, S2) X(batchNum) X(blockDim)
  AXES(single) AXES(singleCore) AXES(maxSingle) AXES(minSingle) AXES(alignSingle)
  AXES(base) AXES(adjust_.maxBase) AXES(adjust_.minBase)
  X(bufferPool_.l1Size) X(bufferPool_.l0CSize) X(bufferPool_.ubSize) X(bufferPool_.l0ASize) X(bufferPool_.l0BSize)
  X(bufferPool_.btSize) X(traverse_) X(madType_) X(deqType) X(scheduleType) X(mmConfigType)
  X(isSparse_) X(enableSplitK_) X(enableL1CacheUB) X(enVecND2NZ)
  shown_ = data;
  // clang-format on
#undef LAYOUT
#undef AXES
#undef OPERAND
#undef X
}

void SetterLog::begin_call(const api::MatmulTilerData& data, std::string_view setter,
                           const std::vector<std::string>& arguments) {
  add_assignments(data);
  statements_.push_back(fmt::format("tiler.{}({});", setter, join(arguments)));
}

std::vector<std::string> SetterLog::get_tiling(const api::MatmulTilerData& data, std::string_view tiler_class) {
  if (!is_kept()) return {};
  add_assignments(data);
  std::vector<std::string> all = platform_info_;
  all.push_back(fmt::format("{} tiler{};", tiler_class, constructor_arguments_));
  all.insert(all.end(), statements_.begin(), statements_.end());
  statements_.emplace_back("tiler.GetTiling(tiling);");
  return all;
}

}  // namespace tilingcalc
