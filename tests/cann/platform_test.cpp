#include <fmt/core.h>

#include "support/catch.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/platform/catalogue.hpp"

using namespace platform_ascendc;
using namespace tilingcalc;

namespace {

uint64_t size_of(const PlatformAscendC& platform, CoreMemType type) {
  uint64_t size = 1;
  platform.GetCoreMemSize(type, size);
  return size;
}

// Version, architecture, cores (cube, vector, stored, extra vector), UB, L1, L0C, BT and system workspace in MiB.
std::string figures_of(const char* soc) {
  fe::PlatFormInfos infos = platform_infos(find_profile(soc));
  const PlatformAscendC p(&infos);
  return fmt::format("{} {} {}/{}/{}/{} {} {} {} {} {}", static_cast<int>(p.GetSocVersion()),
                     static_cast<int>(p.GetCurNpuArch()), p.GetCoreNumAic(), p.GetCoreNumAiv(), p.GetCoreNum(),
                     p.GetCoreNumVector(), size_of(p, CoreMemType::UB), size_of(p, CoreMemType::L1),
                     size_of(p, CoreMemType::L0_C), size_of(p, CoreMemType::BT), p.GetLibApiWorkSpaceSize() >> 20);
}

}  // namespace

TEST_CASE("the getters give what the vendor's do") {
  CHECK(figures_of("Ascend310P3") == "2 2002 8/8/8/7 262144 1048576 262144 0 2");
  CHECK(figures_of("Ascend310B1") == "3 3002 1/1/1/0 253952 1048576 131072 1024 2");
  CHECK(figures_of("Ascend910B1") == "1 2201 24/48/48/0 196352 524032 131072 1024 16");
  CHECK(figures_of("Ascend910_9391") == figures_of("Ascend910B1"));
  CHECK(figures_of("Ascend910B4") == "1 2201 20/40/40/0 196352 524032 131072 1024 16");
  CHECK(figures_of("Ascend950PR_9599") == "4 3510 36/72/72/0 253952 524288 262144 4096 16");
}

TEST_CASE("a null platform reads as an empty one") {
  const PlatformAscendC platform(nullptr);
  CHECK(platform.GetSocVersion() == SocVersion::RESERVED_VERSION);
  CHECK(size_of(platform, CoreMemType::UB) == 0);
  CHECK(platform.GetLibApiWorkSpaceSize() == UINT32_MAX);
  CHECK(profile_of(platform) == nullptr);
}

TEST_CASE("CalcTschBlockDim pairs vector cores") {
  const PlatformAscendC platform(nullptr);
  CHECK(platform.CalcTschBlockDim(3, 20, 40) == 2);
  CHECK(platform.CalcTschBlockDim(41, 20, 40) == 0);
  CHECK(platform.CalcTschBlockDim(41, 8, 7) == 41);
  CHECK(platform.CalcTschBlockDim(41, 0, 0) == 41);
}

TEST_CASE("a reservation replaces the last, and reaches the tiler") {
  const ProfilePtr chip = find_profile("Ascend910B3");
  fe::PlatFormInfos infos = platform_infos(chip);
  PlatformAscendC platform(&infos);
  CHECK(profile_of(platform) == chip);
  platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_32K);
  platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_8K);
  CHECK(size_of(platform, CoreMemType::UB) == 196352 - 8192);
  CHECK(profile_of(platform)->ub_size == chip->ub_size - 8192);
}

TEST_CASE("a table filled by hand becomes the named chip with its figures") {
  fe::PlatFormInfos infos;
  std::string text = "untouched";
  CHECK(infos.GetPlatformRes("version", "SoC_version", text));
  infos.Init();
  CHECK_FALSE(infos.GetPlatformRes("version", "SoC_version", text));
  CHECK(text == "untouched");

  fe::PlatFormInfos copy = infos;
  copy.SetPlatformRes("SoCInfo", {{"ai_core_cnt", "10"}, {"vector_core_cnt", "20"}});
  CHECK(profile_of(infos) == nullptr);
  infos.SetPlatformRes("version", {{"Short_SoC_version", "Ascend910B"}});
  CHECK(profile_of(infos)->cube_cores == 10);
  CHECK(profile_of(infos)->l1_size == 512 << 10);
  CHECK(infos.GetCoreNum() == 0);
  infos.SetCoreNumByCoreType("MIX_AIV");
  CHECK(infos.GetCoreNum() == 20);

  infos.SetPlatformRes("AICoreSpec", {{"l1_size", "-1"}});
  CHECK(profile_of(infos) == nullptr);
  infos.SetPlatformRes("AICoreSpec", {});
  infos.SetPlatformRes("version", {{"SoC_version", "Ascend910B"}, {"Short_SoC_version", "Ascend910"}});
  CHECK(profile_of(infos) == nullptr);
}

TEST_CASE("a profile's section can be read whole, changed and put back") {
  fe::PlatFormInfos infos = platform_infos(find_profile("Ascend910B3"));
  std::map<std::string, std::string> section;
  REQUIRE(infos.GetPlatformRes("AICoreSpec", section));
  section.at("l1_size") = "262144";
  infos.SetPlatformRes("AICoreSpec", section);
  Profile expected = *find_profile("Ascend910B3");
  expected.l1_size = 262144;
  CHECK((*profile_of(infos) == expected));
}

TEST_CASE("an operator sees the chip's instructions, and none that it lacks") {
  const fe::PlatFormInfos newer = platform_infos(find_profile("ascend910_93")),
                          older = platform_infos(find_profile("310p3"));
  CHECK(newer.text("AICoreintrinsicDtypeMap", "Intrinsic_fix_pipe_l0c2out") == "f32,s32,f16");
  CHECK(newer.GetAICoreIntrinsicDtype().at("Intrinsic_fix_pipe_l0c2out").size() == 3);
  CHECK(newer.text("version", "AIC_version") == "AIC-C-220");
  CHECK(newer.text("SoCInfo", "cube_vector_combine") == "split");
  std::string text;
  CHECK_FALSE(older.GetPlatformRes("AICoreintrinsicDtypeMap", "Intrinsic_fix_pipe_l0c2out", text));
  CHECK_FALSE(older.GetPlatformRes("SoCInfo", "cube_vector_combine", text));
}
