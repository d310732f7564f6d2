#include "tiling/platform/platform_ascendc.h"

#include <algorithm>
#include <array>

#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/platform_table.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "toolchain/slog.h"

namespace platform_ascendc {
namespace {

constexpr uint32_t kMiB = 1U << 20;
constexpr uint32_t kUnavailable = UINT32_MAX;
// Of L1 and UB on ASCEND910B.
constexpr uint64_t kMessageBytes = 256;

constexpr auto kShortNames = std::to_array<std::pair<std::string_view, SocVersion>>({
    {"Ascend910B", SocVersion::ASCEND910B},
    {"Ascend910_93", SocVersion::ASCEND910B},
    {"Ascend310P", SocVersion::ASCEND310P},
    {"Ascend310B", SocVersion::ASCEND310B},
    {"Ascend950", SocVersion::ASCEND950},
    {"Ascend350", SocVersion::ASCEND350},
    {"Ascend910", SocVersion::ASCEND910},
    {"AS31XM1", SocVersion::AS31XM1},
    {"Ascend031", SocVersion::ASCEND031},
    {"Ascend035", SocVersion::ASCEND035},
    {"Ascend310", SocVersion::ASCEND310},
    {"Ascend610", SocVersion::ASCEND610},
    {"Ascend610Lite", SocVersion::ASCEND610Lite},
    {"BS9SX1A", SocVersion::BS9SX1A},
    {"BS9SX2A", SocVersion::BS9SX2A},
    {"Hi3796CV300CS", SocVersion::HI3796CV300CS},
    {"Hi3796CV300ES", SocVersion::HI3796CV300ES},
    {"MC61AM21A", SocVersion::MC61AM21A},
    {"MC62", SocVersion::MC62},
    {"SD3403", SocVersion::SD3403},
    {"KirinX90", SocVersion::KIRINX90},
    {"Kirin9030", SocVersion::KIRIN9030},
    {"MC32DM11A", SocVersion::MC32DM11A},
});

// A null table reads as an empty one.
const fe::PlatFormInfos& table_of(const PlatformAscendC& platform) {
  static const fe::PlatFormInfos empty;
  return platform.infos() != nullptr ? *platform.infos() : empty;
}

uint32_t core_count(const PlatformAscendC& platform, std::string_view key_when_split) {
  const bool is_split = table_of(platform).text("SoCInfo", "core_type_list") == "CubeCore,VectorCore";
  return static_cast<uint32_t>(table_of(platform).number("SoCInfo", is_split ? key_when_split : "ai_core_cnt"));
}

}  // namespace

uint32_t PlatformAscendC::GetCoreNum() const { return table_of(*this).GetCoreNum(); }
uint32_t PlatformAscendC::GetCoreNumAic() const { return core_count(*this, "cube_core_cnt"); }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return core_count(*this, "vector_core_cnt"); }

uint32_t PlatformAscendC::GetCoreNumVector() const {
  return GetSocVersion() == SocVersion::ASCEND310P ? table_of(*this).GetCoreNumByType("VectorCore") : 0;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const {
  if (memType == CoreMemType::FB || memType == CoreMemType::BT) {
    size = table_of(*this).number("AICoreSpec", memType == CoreMemType::FB ? "fb0_size" : "bt_size");
    return;
  }
  table_of(*this).GetLocalMemSize(static_cast<fe::LocalMemType>(memType), size);
  if ((memType == CoreMemType::UB || memType == CoreMemType::L1) && GetSocVersion() == SocVersion::ASCEND910B) {
    size -= std::min(size, kMessageBytes);
  }
  if (memType == CoreMemType::UB) size -= std::min<uint64_t>(size, reserved_ub_);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const {
  table_of(*this).GetLocalMemBw(static_cast<fe::LocalMemType>(memType), bwSize);
}

void PlatformAscendC::ReserveLocalMemory(ReservedSize size) {
  if (size >= ReservedSize::RESERVED_SIZE_8K && size <= ReservedSize::RESERVED_SIZE_32K) {
    reserved_ub_ = 8192U << static_cast<int>(size);
  }
}

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const {
  if (aicCoreNum == 0 || aicCoreNum > aivCoreNum) return sliceNum;
  const uint32_t ratio = aivCoreNum / aicCoreNum;
  const uint32_t blocks = sliceNum / ratio + (sliceNum % ratio != 0 ? 1 : 0);
  return ratio == 2 && blocks > aicCoreNum ? 0 : blocks;
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
  const tilingcalc::PlatformTable* table = table_of(*this).table();
  if (const tilingcalc::ProfilePtr chip = table != nullptr ? table->named_profile() : nullptr)
    return static_cast<uint32_t>(std::min<int64_t>(chip->system_workspace, kUnavailable));
  const NpuArch arch = GetCurNpuArch();
  if (arch == NpuArch::DAV_RESV) return kUnavailable;
  return arch == NpuArch::DAV_2201 || arch == NpuArch::DAV_3510 ? 16 * kMiB : 2 * kMiB;
}

uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const {
  return GetSocVersion() == SocVersion::ASCEND910B ? kMiB : kUnavailable;
}

SocVersion PlatformAscendC::GetSocVersion() const {
  const std::string name = table_of(*this).text("version", "Short_SoC_version");
  for (const auto& [short_name, version] : kShortNames) {
    if (short_name == name) return version;
  }
  return SocVersion::RESERVED_VERSION;
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  const uint64_t number = table_of(*this).number("version", "NpuArch");
  return number > 0 && number <= INT32_MAX ? static_cast<NpuArch>(number) : NpuArch::DAV_RESV;
}

uint32_t PlatformAscendC::GetVecRegLen() const {
  return static_cast<uint32_t>(table_of(*this).number("AICoreSpec", "vector_reg_width"));
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* customSocVersion) {
  static fe::PlatFormInfos infos = [&] {
    using namespace tilingcalc;
    ProfilePtr profile = customSocVersion != nullptr ? find_profile(customSocVersion) : installed_chip();
    if (profile) return platform_infos(std::move(profile));
    slog::print(DLOG_ERROR, "PlatformAscendCManager", "no chip is named %s", in_quotes(customSocVersion).c_str());
    return fe::PlatFormInfos();
  }();
  static PlatformAscendC platform(&infos);
  return infos.table() != nullptr ? &platform : nullptr;
}

}  // namespace platform_ascendc
