// The tiling APIs beyond Matmul's. Each expected value is worked out beside it.
#include <cstring>

#include "support/catch.hpp"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace adv_api_test {

using namespace AscendC;
using MinMax = std::pair<uint32_t, uint32_t>;
constexpr MinMax kLeftAlone{7, 7};

// While this lives, the APIs answer for the chip.
struct OnChip {
  explicit OnChip(const char* soc) {
    scope.chip = tilingcalc::chip_named(soc).profile;
    infos = tilingcalc::platform_infos(scope.chip);
  }

  tilingcalc::TilingScope scope;
  fe::PlatFormInfos infos;
  platform_ascendc::PlatformAscendC platform{&infos};
};

template <typename Function, typename... Arguments>
MinMax sizes(Function function, const Arguments&... arguments) {
  MinMax result = kLeftAlone;
  function(arguments..., result.second, result.first);
  return result;
}

ge::Shape dims(const std::vector<int64_t>& sizes) { return ge::Shape(sizes); }

TEST_CASE("element-wise scratch is a number of buffers of the input's size") {
  const OnChip chip("910b");
  CHECK(sizes(GetTanhMaxMinTmpSize, dims({10, 100}), 2U, false) == MinMax{4 * 256, 4 * 2000});
  CHECK(sizes(GetTanhMaxMinTmpSize, dims({3}), 4U, false) == MinMax{256, 256});
  CHECK(sizes(GetCosMaxMinTmpSize, dims({1000}), 4U, true) == MinMax{2 * 256, 2 * 4000});
  CHECK(sizes(GetCosMaxMinTmpSize, dims({1000}), 2U, true) == MinMax{0, 0});
  CHECK(sizes(GetExpMaxMinTmpSize, dims({1000}), 2U, false) == MinMax{4 * 256, 4 * 4000});
  CHECK(sizes(GetPowerMaxMinTmpSize, dims({1}), dims({1000}), false, 4U, false) ==
        MinMax{5 * 256 + 256, 5 * 4000 + 256});
  CHECK(sizes(GetErfTmpBufferFactorSize, 2U) == MinMax{0, 8});
  CHECK(chip.scope.findings.empty());
}

TEST_CASE("a refused call leaves its results alone, and says why once") {
  const OnChip chip("910b");
  for (int i = 0; i < 2; ++i) CHECK(sizes(GetTanhMaxMinTmpSize, dims({0, 8}), 2U, false) == kLeftAlone);
  REQUIRE(chip.scope.findings.size() == 1);
  CHECK_THAT(chip.scope.findings[0].message, has("GetTanhMaxMinTmpSize refused") && has("a shape with elements"));

  // These would divide by zero.
  CHECK(sizes(GetClampMaxMinTmpSize, dims({8}), 0U, false) == kLeftAlone);
  CHECK(sizes(GetNormalizeMaxMinTmpSize, dims({8, 8}), 4U, 64U, false, true, false) == kLeftAlone);
  ::LayerNormTiling layer_norm;
  GetLayerNormNDTilingInfo(dims({1, 1, 0, 0}), 4096, 4, false, layer_norm);
  CHECK(layer_norm.tmpBufSize == 0);
  ::RmsNormTiling rms_norm;
  CHECK_FALSE(GetRmsNormTilingInfo(dims({0, 1, 64}), dims({0, 1, 64}), 4096, 4, rms_norm));
}

TEST_CASE("the chip decides, and one whose answers are not known draws a finding") {
  const SortConfig with_indices{.hasDstIndex = true};
  const auto sort = [&] {
    return sizes(GetSortMaxMinTmpSize, dims({100}), ge::DT_FLOAT, ge::DT_UINT32, false, with_indices);
  };
  const OnChip old_chip("310p");
  CHECK(sort() == kLeftAlone);
  const OnChip new_chip("950");
  CHECK(sort() == MinMax{512 + 15 * 128, 512 + 15 * 128});
  CHECK(GetSortTmpSize(old_chip.platform, 64, 2) == 8 * 64 * 2);
  CHECK(GetSortTmpSize(new_chip.platform, 64, 2) == 8 * 64);
  CHECK(new_chip.scope.findings.empty());
  const OnChip unknown("310b");
  CHECK(GetSortTmpSize(unknown.platform, 64, 2) == 8 * 64);
  CHECK(unknown.scope.findings.size() == 1);
}

TEST_CASE("SoftMax takes as many rows as its scratch holds, in equal steps where it can") {
  const OnChip chip("910b");
  // A row of 128 floats costs 8 + 128 + 64 = 200 floats.
  CHECK(GetSoftMaxMinTmpSize(dims({48, 128}), 4, false) == 800);
  CHECK(GetSoftMaxMaxTmpSize(dims({48, 128}), 4, false) == 48 * 800);
  // The scratch holds 41 rows. Of 40, 32 and 24, only the last divides 48.
  ::SoftMaxTiling plain;
  SoftMaxTilingFunc(dims({48, 128}), 4, 41 * 800, plain);
  CHECK(std::tuple(plain.splitM, plain.rangeM, plain.tailM, plain.splitSize) == std::tuple(24U, 2U, 0U, 24U * 128));
  CHECK(IsBasicBlockInSoftMax(plain, 4));
  optiling::SoftMaxTiling tiling;
  SoftMaxTilingFunc(dims({50, 128}), 4, 41 * 800, tiling);
  CHECK(std::tuple(tiling.get_splitM(), tiling.get_tailM(), tiling.get_tailReduceSize()) == std::tuple(40U, 10U, 80U));
  CHECK_FALSE(IsBasicBlockInSoftMax(tiling, 4));
}

TEST_CASE("a field with no formula is kept in the class and zeroed in the plain struct") {
  const OnChip chip("910b");
  optiling::TopkTiling tiling;
  ::TopkTiling plain;
  tiling.set_sortRepeat(plain.sortRepeat = 9);
  CHECK(TopKTilingFunc(chip.platform, 32, 2, 6, 2, true, TopKMode::TOPK_NSMALL, true, tiling));
  CHECK(TopKTilingFunc(chip.platform, 32, 2, 6, 2, true, TopKMode::TOPK_NSMALL, true, plain));
  CHECK(std::pair(tiling.get_sortRepeat(), plain.sortRepeat) == MinMax{9, 0});
  CHECK(plain.tmpLocalSize == (8 * 64 + 64) / 2);
  // Six values of half lie four apart, and their indices in every second word.
  CHECK(plain.vreducehalfValMask0 == 0x1111);
  CHECK(plain.vreducehalfValMask1 == 0x0011);
  CHECK(plain.vreduceIdxMask0 == 0xAAA);
  CHECK(tiling.GetDataSize() == sizeof plain);
  CHECK(optiling::CTilingDataClassFactory::GetInstance().CreateTilingDataInstance("TopkTilingOpApi") != nullptr);
}

TEST_CASE("the norms take whole rows in each round") {
  const OnChip chip("910b");
  // Rows of 100 are padded to 104. After 16 floats of variances, each half of 1,000 floats holds 4 rows.
  ::LayerNormSeparateTiling layer_norm;
  GetLayerNormNDTilingInfo(dims({10, 100}), 4000, 4, false, true, layer_norm);
  CHECK(std::tuple(layer_norm.oneTmpSize, layer_norm.loopRound, layer_norm.meanVarTailSize) ==
        std::tuple(416U, 2U, 2U));
  CHECK(layer_norm.rValueBack == 0.01F);
  // A row of half takes 128 floats, so 7 rows and 8 sums fit in 1,024.
  ::RmsNormTiling rms_norm;
  CHECK(GetRmsNormTilingInfo(dims({2, 10, 64}), dims({2, 10, 60}), 4096, 2, rms_norm));
  CHECK(std::tuple(rms_norm.mainBsLength, rms_norm.loopRound, rms_norm.tailBsLength) == std::tuple(7U, 2U, 6U));
}

TEST_CASE("scratch of reductions, selection and broadcasting") {
  const OnChip chip("910b");
  // Rows of 200 are folded onto 128, and 5 rows onto 4.
  CHECK(sizes(GetReduceSumMaxMinTmpSize, dims({5, 200}), ge::DT_FLOAT, ReducePattern::AR, true, false).first ==
        5 * 128 * 4);
  CHECK(sizes(GetReduceSumMaxMinTmpSize, dims({5, 200}), ge::DT_FLOAT, ReducePattern::RA, true, false).first ==
        4 * 200 * 4);
  CHECK(sizes(GetReduceSumMaxMinTmpSize, dims({5, 200}), ge::DT_INT32, ReducePattern::RA, true, false) == kLeftAlone);
  CHECK(sizes(GetSelectMaxMinTmpSize, dims({1}), dims({64, 128}), 2U, dims({64, 128}), 1U, false) ==
        MinMax{512 + 2 * 4096, 512 + 2 * 8192});
  CHECK(sizes(GetBroadCastMaxMinTmpSize, chip.platform, dims({20, 1}), dims({20, 64}), 4U, false) ==
        MinMax{32 * 8, 32 * 24});
  CHECK(sizes(GetAscendDequantMaxMinTmpSize, dims({4, 16}), 4U) == MinMax{4 * (72 + 32), 4 * (72 + 64 + 16)});
}

TEST_CASE("an init struct lists up to eight Cc structs") {
  const OnChip chip("910b");
  struct {
    ::Mc2InitTiling init;
    std::array<::Mc2CcTiling, 9> cc;
  } data;
  Mc2CcTilingConfig config("world", 6, "ring");
  CHECK(config.GetTiling(data.cc[0]) == 1);
  CHECK(config.GetTiling(data.init) == 0);
  CHECK(config.SetGroupName(std::string(129, 'g')) == 1);
  for (size_t i = 0; i < data.cc.size(); ++i) CHECK(config.GetTiling(data.cc[i]) == (i < 8 ? 0 : 1));
  std::array<uint32_t, 4> words{};
  std::memcpy(words.data(), &data.init, sizeof words);
  CHECK(words == std::array<uint32_t, 4>{100, 8, 64, 64 + 512});
  CHECK(std::string(reinterpret_cast<const char*>(data.cc[8].reserved) + 16) == "world");

  // A name of 128 bytes passes the setter, but leaves no room for its terminator.
  CHECK(config.SetGroupName(std::string(128, 'g')) == 0);
  CHECK(config.GetTiling(data.init) == 0);
  CHECK(config.GetTiling(data.cc[0]) == 1);
  CHECK(data.cc[0].reserved[16] == 0);
}

}  // namespace adv_api_test
