#include <thread>

#include "base/context_builder/op_tiling_context_builder.h"
#include "support/catch.hpp"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/platform/catalogue.hpp"

using namespace matmul_tiling;
using tilingcalc::TilingScope;

namespace {

template <typename Tiler = MultiCoreMatmulTiling>
Tiler tiler_for(const char* soc, int32_t m, int32_t n, int32_t k, DataType type = DataType::DT_FLOAT16) {
  fe::PlatFormInfos infos = tilingcalc::platform_infos(tilingcalc::find_profile(soc));
  Tiler tiler{platform_ascendc::PlatformAscendC(&infos)};
  tiler.SetAType(TPosition::GM, CubeFormat::ND, type);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, type, true);
  tiler.SetCType(TPosition::GM, CubeFormat::ND, type == DataType::DT_INT8 ? DataType::DT_INT32 : DataType::DT_FLOAT);
  tiler.SetShape(m, n, k);
  return tiler;
}

TCubeTiling tiling_from(MatmulApiTilingBase& tiler) {
  TCubeTiling tiling;
  REQUIRE(tiler.GetTiling(tiling) == 0);
  return tiling;
}

std::string bytes_of(const TCubeTiling& tiling) { return {reinterpret_cast<const char*>(&tiling), sizeof tiling}; }

std::string failure_of(MatmulApiTilingBase& tiler) {
  const TilingScope scope;
  TCubeTiling tiling;
  tiling.baseM = 77;
  CHECK(tiler.GetTiling(tiling) == -1);
  CHECK(tiling.baseM == 77);
  CHECK(tiler.GetBaseM() == -1);
  return scope.calls.at(0).answer.findings.at(0).message;
}

}  // namespace

TEST_CASE("a one-core tiling is made from a context, into either struct") {
  fe::PlatFormInfos infos = tilingcalc::platform_infos(tilingcalc::find_profile("910b3"));
  gert::Tensor x, y;
  const int compile_info = 0;
  auto holder = gert::OpTilingContextBuilder()
                    .OpType("Demo")
                    .OpName("demo")
                    .IONum(1, 1)
                    .InputTensors({&x})
                    .OutputTensors({&y})
                    .CompileInfo(&compile_info)
                    .PlatformInfo(&infos)
                    .Build();
  const platform_ascendc::PlatformAscendC platform(holder.GetContext()->GetPlatformInfo());

  MatmulApiTiling tiler(platform);
  CHECK(tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16) == 0);
  CHECK(tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16) == 0);
  CHECK(tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT) == 0);
  CHECK(tiler.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT) == 0);
  CHECK(tiler.SetShape(1024, 1024, 1024) == 0);
  CHECK(tiler.SetOrgShape(1024, 1024, 1024) == 0);
  CHECK(tiler.SetBias(true) == 0);
  CHECK(tiler.SetBufferSpace(-1, -1, -1) == 0);
  optiling::TCubeTiling data;
  REQUIRE(tiler.GetTiling(data) == 0);
  CHECK(data.get_usedCoreNum() == 1);
  CHECK(data.get_singleCoreM() == 1024);
  CHECK(data.get_isBias() == 1);
  CHECK(data.get_baseK() == tiler.GetBaseK());

  TCubeTiling plain = tiling_from(tiler);
  std::string saved(data.GetDataSize(), '?');
  data.SaveToBuffer(saved.data(), saved.size());
  CHECK(saved == bytes_of(plain));
  CHECK(tilingcalc::tiling_from_bytes(saved).baseK == plain.baseK);

  SysTilingTempBufSize sizes{5, 0, INT32_MAX};
  CHECK(MatmulGetTmpBufSizeV2(plain, sizes) == 0);
  CHECK(std::array{sizes.ubSize, sizes.l1Size, sizes.l0cSize} == std::array{5, plain.shareL1Size, INT32_MAX});
}

TEST_CASE("the computed and the original shape stand in for each other") {
  MatmulApiTiling tiler;
  CHECK_THAT(failure_of(tiler), has("SetShape"));
  tiler.SetOrgShape(100, 200, 300, 320);
  tiler.SetShape(-1, 64, -1);
  const TCubeTiling t = tiling_from(tiler);
  CHECK(std::array{t.M, t.N, t.Ka, t.Kb, t.singleCoreM, t.singleCoreN, t.singleCoreK} ==
        std::array{100, 200, 300, 320, 100, 64, 300});
}

TEST_CASE("SetDim caps the cores, and counts vector cores beyond the cubes") {
  auto tiler = tiler_for("910b3", 8192, 8192, 1024);
  CHECK(tiling_from(tiler).usedCoreNum == 1);
  tiler.SetDim(8);
  const TCubeTiling tiling = tiling_from(tiler);
  int32_t cores = 0, along_m = 0, along_n = 0, m = 0, n = 0, k = 0;
  CHECK(tiler.GetCoreNum(cores, along_m, along_n) == 0);
  CHECK(tiler.GetSingleShape(m, n, k) == 0);
  CHECK(std::array{cores, along_m * along_n, m, n, k} ==
        std::array{8, 8, tiling.singleCoreM, tiling.singleCoreN, 1024});

  const TilingScope scope;
  tiler.SetDim(48);
  CHECK(tiling_from(tiler).usedCoreNum <= 40);
  CHECK(scope.calls.back().problem->mode == tilingcalc::Mode::mix);
  CHECK(tiler.SetDim(0) == -1);
  CHECK_THAT(failure_of(tiler), has("SetDim was refused"));
}

TEST_CASE("a C in UB means mix mode, whatever SetDim says") {
  auto tiler = tiler_for("910b3", 1024, 640, 256);
  tiler.SetCType(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
  const int32_t dim = GENERATE(2, 20, 40);
  tiler.SetDim(dim);
  const TilingScope scope;
  tiling_from(tiler);
  CHECK(scope.calls.at(0).request.text(tilingcalc::Key::mode) == "mix");
  CHECK(scope.calls.at(0).problem->cores == dim);
}

TEST_CASE("the types that the vendor's quantised operators pass get a tiling") {
  auto scaled = tiler_for("910b3", 256, 512, 1024, DataType::DT_INT8);
  scaled.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_BF16);
  CHECK(tiling_from(scaled).N == 512);
  scaled.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  scaled.EnableBias(true);
  CHECK(tiling_from(scaled).N == 512);

  auto quantised = tiler_for("910b3", 256, 512, 1024);
  quantised.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8);
  quantised.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  quantised.EnableBias(true);
  CHECK(tiling_from(quantised).isBias == 1);
}

TEST_CASE("the batch setters without SetBatchNum mark the call as one for IterateBatch") {
  auto tiler = tiler_for("910b3", 64, 64, 64);
  tiler.SetBatchInfoForNormal(4, 4, 64, 64, 64);
  const TilingScope scope;
  CHECK(tiling_from(tiler).BatchNum == 0);
  CHECK(scope.calls.at(0).problem->needs_batch_num);
}

TEST_CASE("SetSingleShape splits nothing else, and uses SetDim's cores") {
  auto tiler = tiler_for("910b1", 1024, 512, 256);
  tiler.SetDim(3);
  tiler.SetSingleShape(128);
  const TilingScope scope;
  const TCubeTiling t = tiling_from(tiler);
  CHECK(std::array{t.usedCoreNum, t.singleCoreM, t.singleCoreN, t.singleCoreK} == std::array{3, 128, 512, 256});
  CHECK(scope.calls.back().answer.findings.at(0).rule == "grid");
}

TEST_CASE("pins, ranges and alignments act") {
  auto tiler = tiler_for("910b1", 3000, 3000, 3000);
  tiler.SetDim(24);
  CHECK(tiler.SetFixSplit(32, -1, 48) == 0);
  CHECK(tiler.SetSplitRange(-1, 96, -1, -1, 80) == 0);
  CHECK(tiler.SetAlignSplit(-1, 250, -1) == 0);
  CHECK(tiler.SetSingleRange(300) == 0);
  CHECK(tiler.SetTraverse(MatrixTraverse::FIRSTN) == 0);
  const TCubeTiling t = tiling_from(tiler);
  CHECK(std::array{t.baseM, t.baseK, t.iterateOrder, t.singleCoreN % 250} == std::array{32, 48, 1, 0});
  CHECK((t.baseN == 80 || t.baseN == 96));
  CHECK(t.singleCoreM <= 300);
}

TEST_CASE("a refused setter changes nothing and leaves its reason") {
  auto tiler = tiler_for("910b1", 1024, 1024, 1024);
  const auto before = bytes_of(tiling_from(tiler));
  CHECK(tiler.SetFixSplit(0, 16, 16) == -1);
  CHECK(tiler.SetFixSplit(16, 24, 16) == -1);
  CHECK(tiler.SetBufferSpace(4096, -2) == -1);
  CHECK(tiler.SetBufferSpace(524288) == -1);
  const TilingScope scope;
  CHECK(bytes_of(tiling_from(tiler)) == before);
  CHECK_THAT(scope.calls.back().notes.at(0), has("base_n 24 is not a multiple of 16"));
  CHECK_THAT(scope.calls.back().notes.at(1), has("524032 bytes are available"));

  CHECK(tiler.SetBufferSpace(65567) == 0);
  CHECK(tiling_from(tiler).shareL1Size <= 65536);
  CHECK(scope.calls.back().problem->capacity[tilingcalc::Buffer::l1] == 65536);
  CHECK(tiler.SetBufferSpace(65568) == -1);
}

TEST_CASE("what cannot be honoured makes GetTiling fail until it is put right") {
  auto tiler = tiler_for("910b1", 64, 64, 64);
  CHECK(tiler.SetAType(TPosition::MAX, CubeFormat::ND, DataType::DT_FLOAT16) == -1);
  CHECK_THAT(failure_of(tiler), has("pos_a"));
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  tiler.SetMatmulConfigParams(1, true);
  CHECK_THAT(failure_of(tiler), has("enableL1CacheUB"));
  tiler.SetMatmulConfigParams({0, false, ScheduleType::OUTER_PRODUCT, MatrixTraverse::FIRSTM});
  CHECK(tiling_from(tiler).stepN > 1);

  MatmulApiTiling first_generation(PlatformInfo{platform_ascendc::SocVersion::ASCEND910});
  first_generation.SetShape(64, 64, 64);
  CHECK_THAT(failure_of(first_generation), has("not a chip that the Matmul API supports"));
}

TEST_CASE("PlatformInfo can hand over all of L1, and other sizes than the chip's") {
  MatmulApiTiling tiler(PlatformInfo{platform_ascendc::SocVersion::ASCEND910B, 524288, 262144, 196608, 32768, 65536});
  tiler.SetShape(512, 512, 512);
  const TilingScope scope;
  tiling_from(tiler);
  CHECK(scope.calls.back().problem->capacity == tilingcalc::BufferBytes{{524288, 32768, 65536, 262144, 196608, 1024}});
}

TEST_CASE("the special kernels are reached through their setters") {
  auto mx = tiler_for("950", 256, 256, 1024, DataType::DT_FLOAT8_E5M2);
  mx.SetScaleAType(TPosition::GM, CubeFormat::ND);
  mx.SetScaleBType(TPosition::GM, CubeFormat::ND);
  {
    const TilingScope scope;
    CHECK(tiling_from(mx).mxTypePara == 0);
    CHECK_THAT(scope.calls.back().notes.at(0), has("MX also needs SetMadType"));
    mx.SetMadType(MatrixMadType::MXMODE);
    CHECK(tiling_from(mx).mxTypePara >= 0x01010101);
    CHECK(scope.calls.back().notes.empty());
  }

  auto sparse = tiler_for("910b1", 256, 256, 96, DataType::DT_INT8);
  sparse.SetSparse(true);
  CHECK(tiling_from(sparse).baseK % 64 == 0);

  auto split = tiler_for("910b1", 16, 16, 1 << 20);
  split.SetDim(24);
  split.EnableMultiCoreSplitK(true);
  CHECK(tiling_from(split).singleCoreK < 1 << 20);

  auto batch = tiler_for<BatchMatmulTiling>("910b1", 32, 48, 64);
  batch.SetALayout(2, 32, 1, 3, 64);
  batch.SetBLayout(2, 48, 1, 3, 64);
  batch.SetCLayout(2, 32, 1, 3, 48);
  batch.SetBatchNum(3);
  const TCubeTiling t = tiling_from(batch);
  CHECK(std::array{t.usedCoreNum, t.ALayoutInfoG, t.BLayoutInfoS, t.CLayoutInfoS2, t.BatchNum} ==
        std::array{1, 3, 48, 48, 3});
  CHECK_FALSE(batch.EnableL1BankConflictOptimise());
}

TEST_CASE("BatchMatmulTiling gives a batch the most matrices that IterateBatch can hold") {
  const TilingScope scope;
  const auto batch_num = [](auto tiler, int32_t matrices) {
    tiler.SetBatchInfoForNormal(matrices, matrices, tiler.singleM, tiler.singleN, tiler.singleK);
    return tiling_from(tiler).BatchNum;
  };
  CHECK(batch_num(tiler_for<BatchMatmulTiling>("910b1", 32, 48, 64), 6) == 6);
  CHECK_THAT(scope.calls.back().notes.at(0), has("SetBatchNum was not called, so BatchNum is 6"));
  CHECK(scope.calls.back().problem->iterates_batch());
  CHECK(batch_num(tiler_for<BatchMatmulTiling>("910b1", 256, 256, 256), 32) == 1);
  // Even 16 rows of this K overflow L1.
  CHECK(batch_num(tiler_for<BatchMatmulTiling>("910b1", 16, 16, 16384), 2) == 0);
  CHECK_THAT(scope.calls.back().notes.at(0), has("must loop a plain Matmul"));
  CHECK(batch_num(tiler_for("910b1", 32, 48, 64), 6) == 0);

  auto heads = tiler_for<BatchMatmulTiling>("910b1", 64, 64, 64);
  for (const auto setter :
       {&BatchMatmulTiling::SetALayout, &BatchMatmulTiling::SetBLayout, &BatchMatmulTiling::SetCLayout}) {
    (heads.*setter)(100, 64, 4, 1, 64);
  }
  CHECK(tiling_from(heads).BatchNum == 4);
}

TEST_CASE("code that will ship with CANN gets CANN's BatchNum of 0") {
  TilingScope scope;
  scope.ships_with_cann = true;
  auto tiler = tiler_for<BatchMatmulTiling>("910b1", 32, 48, 64);
  tiler.SetBatchInfoForNormal(6, 6, 32, 48, 64);
  CHECK(tiling_from(tiler).BatchNum == 0);
  CHECK(scope.calls.back().problem->needs_batch_num);
}

TEST_CASE("SetSingleShape and SetAlignSplit pass over sizes that are not positive") {
  auto tiler = tiler_for("910b1", 1024, 512, 256);
  tiler.SetDim(16);
  CHECK(tiler.SetAlignSplit(0, 200, -7) == 0);
  CHECK(tiler.SetAlignSplit(-1, 0, 0) == 0);
  const TilingScope scope;
  tiling_from(tiler);
  CHECK(scope.calls.back().problem->align == tilingcalc::PerAxis<int64_t>{{1, 200, 1}});
  tiler.SetAlignSplit(1, 1, 1);
  CHECK(tiler.SetSingleShape(128, 0, -5) == 0);
  CHECK(tiler.SetSingleShape(-1, 256, 0) == 0);
  const TCubeTiling t = tiling_from(tiler);
  CHECK(std::array{t.singleCoreM, t.singleCoreN, t.singleCoreK} == std::array{128, 256, 256});
}

TEST_CASE("SetMatmulConfigParams replaces the traverse, with NOSET too") {
  auto tiler = tiler_for("910b1", 64, 64, 64);
  const TilingScope scope;
  tiler.SetTraverse(MatrixTraverse::FIRSTN);
  CHECK(tiling_from(tiler).iterateOrder == 1);
  tiler.SetMatmulConfigParams(1);
  tiling_from(tiler);
  CHECK(scope.calls.back().problem->traverse == tilingcalc::Traverse::free);
}

TEST_CASE("the public data shows what was set, and what is written there is tiled") {
  auto tiler = tiler_for("910b1", 1024, 512, 256, DataType::DT_INT8);
  tiler.SetFixSplit(64);
  tiler.SetBufferSpace(-1, 65536);
  CHECK(std::array{tiler.orgM, tiler.singleN, tiler.orgKb, tiler.baseM, tiler.baseN} ==
        std::array{1024, 512, 256, 64, -1});
  CHECK(std::array{tiler.bufferPool_.l0CSize, tiler.oriBufferPool_.l0CSize} == std::array{65536, 131072});
  CHECK((tiler.bType_.isTrans && tiler.socVersion == platform_ascendc::SocVersion::ASCEND910B));

  tiler.baseN = 32;
  tiler.isBias = true;
  tiler.biasType_.dataType = DataType::DT_INT32;
  tiler.bufferPool_.l1Size = 32768;
  auto copy = tiler;
  const TCubeTiling t = tiling_from(copy);
  CHECK(std::array{t.baseM, t.baseN, t.isBias, copy.tiling_.get_baseK()} == std::array{64, 32, 1, t.baseK});
  CHECK(t.shareL1Size <= 32768);
  copy.aType_.pos = TPosition::MAX;
  CHECK_THAT(failure_of(copy), has("public data was refused: 14 is no value for pos_a"));
}

TEST_CASE("the tables of sizes agree with our types") {
  for (const auto& [type, bits] : DTYPE_BIT_TAB) {
    CHECK(int64_t{bits} == bits_of(tilingcalc::from_api(type).value()));
    CHECK(DTYPE_BYTE_TAB.at(type) == std::max(1U, bits / 8));
  }
  CHECK(C0_SIZE * DTYPE_BYTE_TAB.at(DataType::DT_FLOAT16) == 32);
}

TEST_CASE("L1's halves are free of bank conflicts when each holds one buffer of both inputs") {
  auto small = tiler_for("910b1", 32, 32, 32);
  CHECK_FALSE(small.EnableL1BankConflictOptimise());
  tiling_from(small);
  CHECK(small.EnableL1BankConflictOptimise());
  small.SetAType(TPosition::TSCM, CubeFormat::NZ, DataType::DT_FLOAT16);
  tiling_from(small);
  CHECK_FALSE(small.EnableL1BankConflictOptimise());
}

TEST_CASE("threads tile at once, each with its own scope") {
  const auto tile = [](int32_t m) {
    TilingScope scope;
    scope.options.set(tilingcalc::Key::cores, 1 + m % 20);
    auto tiler = tiler_for(m % 2 == 0 ? "950pr_9599" : "910_9362", m, 4096, 4096);
    TCubeTiling tiling;
    tiler.GetTiling(tiling);
    return tilingcalc::tiling_from_bytes(bytes_of(tiling));
  };
  std::array<std::vector<tilingcalc::Tiling>, 4> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (auto& result : results) {
    threads.emplace_back([&result, &tile] {
      for (int32_t m = 1; m <= 100; ++m) result.push_back(tile(m));
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const auto& result : results) CHECK(result == results[0]);
  CHECK(results[0].back() == tile(100));
  CHECK(results[0].back().M == 100);
}
