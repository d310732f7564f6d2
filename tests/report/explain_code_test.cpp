#include "tilingcalc/report/explain/code.hpp"

#include "matmul/replay_cases.hpp"
#include "matmul/requests.hpp"
#include "support/catch.hpp"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/text.hpp"

using namespace tilingcalc;

namespace {

// Without comments and spaces.
std::string bare(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find("//"));
  std::erase(text, ' ');
  return text;
}

template <typename Run>
void check_calls(const char* settings, const std::string& text, const Run& run) {
  INFO(settings);
  const Problem problem = test::problem_of(settings);
  CHECK(bare(host_calls(problem)) == bare({text}));

  TilingScope scope;
  scope.chip = problem.chip;
  fe::PlatFormInfos infos = platform_infos(problem.chip);
  REQUIRE(run(platform_ascendc::PlatformAscendC(&infos)) == 0);
  CHECK(scope.calls.at(0).answer.best->tiling == solve(problem).best->tiling);
  CHECK(host_calls(*scope.calls.at(0).problem) == host_calls(problem));
}

std::string kernel_text(const std::string& settings, const std::string& fields = "") {
  const Problem problem = test::problem_of("m=64 n=64 k=64 " + settings);
  const Tiling tiling = test::tiling_of(problem, "baseM=32 baseN=32 baseK=64 " + fields);
  return join(kernel_types(problem, &tiling));
}

}  // namespace

// The calls are both compiled and compared with what is printed.
#define CHECK_CALLS(settings, ...)    \
  check_calls(settings, #__VA_ARGS__, \
              [](const platform_ascendc::PlatformAscendC& platform) { __VA_ARGS__ return status; })

// clang-format off
TEST_CASE("the printed host calls compile and give the request's tiling") {
  CHECK_CALLS("m=100 n=2048 k=512 org_ka=640 dtype=int8 dtype_c=fp16 dequant=tensor trans_b format_b=nz bias sparse "
              "cores=8 single_n=512 base_m=64 max_base_k=128 align_m=32 traverse=n l1_size=524288 l0c_size=65536",
    using namespace matmul_tiling;
    PlatformInfo info;
    info.socVersion = platform.GetSocVersion();
    info.l1Size = 524288; info.l0CSize = 65536; info.ubSize = 196352; info.l0ASize = 65536; info.l0BSize = 65536;
    MultiCoreMatmulTiling tiler(info);
    tiler.SetBufferSpace(-1, 65536, -1, -1);
    tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8, false);
    tiler.SetBType(TPosition::GM, CubeFormat::NZ, DataType::DT_INT8, true);
    tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
    tiler.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_INT32);
    tiler.EnableBias(true);
    tiler.SetOrgShape(100, 2048, 640, 512);
    tiler.SetShape(100, 2048, 512);
    tiler.SetTraverse(MatrixTraverse::FIRSTN);
    tiler.SetDequantType(DequantType::TENSOR);
    tiler.SetSparse(true);
    tiler.SetDim(8);
    tiler.SetSingleRange(-1, 512, -1, -1, 512, -1);
    tiler.SetAlignSplit(32, -1, -1);
    tiler.SetFixSplit(64, -1, -1);
    tiler.SetSplitRange(-1, -1, 128, -1, -1, -1);
    optiling::TCubeTiling tiling;
    const int64_t status = tiler.GetTiling(tiling););

  CHECK_CALLS("soc=950 m=64 n=64 k=4096 batch_a=4 dtype=fp8_e4m3 dtype_c=bf16 mx split_k",
    using namespace matmul_tiling;
    MultiCoreMatmulTiling tiler(platform);
    tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT8_E4M3FN, false);
    tiler.SetScaleAType(TPosition::GM, CubeFormat::ND, false);
    tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT8_E4M3FN, false);
    tiler.SetScaleBType(TPosition::GM, CubeFormat::ND, true);
    tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_BF16);
    tiler.EnableBias(false);
    tiler.SetOrgShape(64, 64, 4096, 4096);
    tiler.SetShape(64, 64, 4096);
    tiler.SetBatchInfoForNormal(4, 1, 64, 64, 4096);
    tiler.SetMatmulConfigParams(0, false, ScheduleType::INNER_PRODUCT);
    tiler.SetMadType(MatrixMadType::MXMODE);
    tiler.EnableMultiCoreSplitK(true);
    tiler.SetDim(32);
    optiling::TCubeTiling tiling;
    const int64_t status = tiler.GetTiling(tiling););

  CHECK_CALLS("soc=310p m=64 n=64 k=64 dtype=int8 dtype_c=int8 dequant=scalar trans_b",
    using namespace matmul_tiling;
    MultiCoreMatmulTiling tiler(platform);
    tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8, false);
    tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8, true);
    tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8);
    tiler.EnableBias(false);
    tiler.SetOrgShape(64, 64, 64, 64);
    tiler.SetShape(64, 64, 64);
    tiler.SetMatmulConfigParams(1, false, ScheduleType::INNER_PRODUCT, MatrixTraverse::NOSET, true);
    tiler.SetDequantType(DequantType::SCALAR);
    tiler.SetDim(8);
    optiling::TCubeTiling tiling;
    const int64_t status = tiler.GetTiling(tiling););
}
// clang-format on

TEST_CASE("what the API cannot ask for is named") {
  const std::string calls = join(host_calls(test::problem_of("m=64 n=64 k=64 distribution=cyclic mode=mix cores=4")));
  CHECK_THAT(calls, has("no setter for --mode mix or --distribution cyclic"));
  CHECK_THAT(join(host_calls(test::problem_of("m=64 n=64 k=64 base_k=6"))), has("no setter for --base-k 6"));
}

TEST_CASE("the kernel's types follow the request, with what a split K asks of the kernel") {
  const Problem problem = test::problem_of("m=64 n=64 k=4096 dtype=bf16 trans_b format_b=nz split_k single_k=1024");
  const std::string types = join(kernel_types(problem, &solve(problem).best->tiling));
  CHECK_THAT(types, has("BType = MatmulType<TPosition::GM, CubeFormat::NZ, bfloat16_t, true>") && has("CFG_MDL") &&
                        has("atomically"));
}

TEST_CASE("MX names its policy, and the scales' own format and transposition") {
  CHECK_THAT(kernel_text("soc=950 mx dtype=fp8_e5m2 format_b=nz"),
             has("BType = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::NZ, fp8_e5m2_t, false, "
                 "TPosition::GM, CubeFormat::ND, true, TPosition::GM>") &&
                 has("MatmulWithScalePolicy> mm;"));
  CHECK_THAT(kernel_text("soc=950 dtype=fp8_e5m2"), has("CFG_MDL> mm;"));
}

TEST_CASE("the kernel is told of short blocks, its workspace in UB and its options") {
  CHECK_THAT(kernel_text("", "singleCoreM=32"), !has("SetTail") && !has("SetLocalWorkspace") && !has("kConfig"));
  CHECK_THAT(kernel_text("split_k", "singleCoreM=48 singleCoreK=40"),
             has("mm.SetTail(") && has("16 along M, 24 along K"));
  CHECK_THAT(kernel_text("org_ka=65536"),
             has("config = CFG_MDL") && has("config.intrinsicsCheck = true") && has("kConfig> mm;"));
  // A block of C and the bias row.
  CHECK_THAT(kernel_text("soc=310p bias"), has("SetLocalWorkspace") && has(" 4224 bytes") && !has("enVecND2NZ"));
  CHECK_THAT(kernel_text("soc=310p dtype=int8 dtype_c=int8 dequant=scalar"), has("config.enVecND2NZ = true"));
}

TEST_CASE("a batch has a LayoutMode only when the kernel calls IterateBatch") {
  CHECK_THAT(kernel_text("batch=4"), !has("LayoutMode") && has("compute the matrices one by one"));
  CHECK_THAT(kernel_text("batch=4 batch_num=2"),
             has("LayoutMode::NORMAL") && has("call IterateBatch on at most 2 neighbouring"));
  CHECK_THAT(kernel_text("batch=4", "BatchNum=2"), has("LayoutMode::NORMAL") && !has("one by one"));
}
