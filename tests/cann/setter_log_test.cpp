// What `-o cann` asks of CANN must be what the tiler object was told.
#include "support/catch.hpp"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace setter_log_test {

using namespace matmul_tiling;

struct Listing {
  Listing() {
    scope.chip = tilingcalc::chip_named("910b3").profile;
    scope.search.lists_requests = true;
    infos = tilingcalc::platform_infos(scope.chip);
  }
  std::string last() const { return tilingcalc::join(scope.calls.back().setters, " "); }

  tilingcalc::TilingScope scope;
  fe::PlatFormInfos infos;
  platform_ascendc::PlatformAscendC platform{&infos};
  optiling::TCubeTiling tiling;
};

// The statements are run, and must come back letter for letter.
#define CHECK_REPLAYED(...)              \
  {                                      \
    __VA_ARGS__ tiler.GetTiling(tiling); \
    CHECK(last() == #__VA_ARGS__);       \
  }

// clang-format off
TEST_CASE_METHOD(Listing, "the log repeats the class, every setter, and what was assigned directly") {
  CHECK_REPLAYED(
    MatmulApiTiling tiler;
    tiler.SetShape(64, 64, 64);
    tiler.SetAType(TPosition::VECCALC, CubeFormat::NZ, DataType::DT_BFLOAT16, true);
    tiler.SetBType(TPosition::TSCM, CubeFormat::COLUMN_MAJOR, DataType::DT_BF16, false);
    tiler.SetCType(TPosition::CO1, CubeFormat::ND_ALIGN, static_cast<DataType>(5));
    tiler.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT4_E1M2);
    tiler.SetScaleAType(TPosition::GM, CubeFormat::VECTOR, false);
    tiler.SetScaleBType(TPosition::GM, CubeFormat::ND, true);
    tiler.SetBias(true);
    tiler.EnableBias(false);
    tiler.SetOrgShape(64, 64, 64);
    tiler.SetOrgShape(64, 64, 64, 128);
    tiler.SetBufferSpace(1000, -1, 999999999, -1);
    tiler.SetFixSplit(17, -1, 64);
    tiler.SetSplitRange(1, 2, 3, 4, 5, 6);
    tiler.SetTraverse(MatrixTraverse::FIRSTN);
    tiler.SetMadType(MatrixMadType::HF32);
    tiler.SetDequantType(DequantType::TENSOR);
    tiler.SetSparse(true);
    tiler.SetMatmulConfigParams(0, true, ScheduleType::N_BUFFER_33, MatrixTraverse::NOSET, false);
    tiler.SetDoubleBuffer(true, false, true, false, true, false);)
  CHECK_REPLAYED(
    MultiCoreMatmulTiling tiler(platform);
    tiler.SetShape(256, 256, 256);
    tiler.baseM = 32;
    tiler.SetDim(4);
    tiler.GetTiling(tiling);
    tiler.SetSingleShape(128, 128, -1);
    tiler.SetSingleRange(1, 2, 3, 4, 5, 6);
    tiler.SetAlignSplit(16, 32, 64);
    tiler.SetSplitK(true);
    tiler.EnableMultiCoreSplitK(false);
    tiler.aType_.dataType = DataType::DT_INT8;)
  CHECK_REPLAYED(
    PlatformInfo info;
    info.socVersion = static_cast<platform_ascendc::SocVersion>(1);
    info.l1Size = 262144; info.l0CSize = 0; info.ubSize = 0; info.l0ASize = 0; info.l0BSize = 0;
    BatchMatmulTiling tiler(info);
    tiler.SetBatchInfoForNormal(2, 2, 32, 32, 32);
    tiler.SetALayout(2, 32, 1, 1, 32);
    tiler.SetBLayout(2, 32, 1, 1, 32);
    tiler.SetCLayout(2, 32, 1, 1, 32);
    tiler.SetBatchNum(2);)
}
// clang-format on

TEST_CASE_METHOD(Listing, "a platform whose sizes were changed is asked for by its sizes") {
  platform.ReserveLocalMemory(platform_ascendc::ReservedSize::RESERVED_SIZE_8K);
  MatmulApiTiling(platform).GetTiling(tiling);
  // The UB of 196,608 bytes, less 256 for messages and the 8,192.
  CHECK_THAT(last(), has("info.ubSize = 188160;") && has("MatmulApiTiling tiler(info);"));
}

TEST_CASE_METHOD(Listing, "GetTiling returns what was recorded, even for a request that we refuse") {
  const auto tile = [&] {
    MultiCoreMatmulTiling tiler(platform);
    tiler.SetShape(64, 96, 64);
    tiler.SetMatmulConfigParams(1, true);
    const int64_t status = tiler.GetTiling(tiling);
    int32_t cores = 0, along_m = 0, along_n = 0;
    tiler.GetCoreNum(cores, along_m, along_n);
    return std::pair(status, along_n);
  };
  CHECK(tile().first == -1);
  std::vector<tilingcalc::RecordedAnswer> answers{{tilingcalc::question_of("Ascend910B3", last()), 1}};
  scope.search.answers = &answers;
  CHECK(tile().first == 1);
  answers[0].returned = 0;
  answers[0].tiling = {.usedCoreNum = 3, .M = 64, .N = 96, .singleCoreM = 64, .singleCoreN = 32};
  CHECK(tile() == std::pair<int64_t, int32_t>(0, 3));
  CHECK(tiling.get_singleCoreN() == 32);
}

}  // namespace setter_log_test
