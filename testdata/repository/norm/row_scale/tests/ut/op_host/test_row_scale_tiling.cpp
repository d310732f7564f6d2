// As the vendor's tiling tests do, it takes the functions from the registry and builds both contexts itself.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/registry/op_impl_space_registry_v2.h"
#include "op_host/tiling_base_class.h"
#include "op_tiling_context_builder.h"
#include "op_tiling_parse_context_builder.h"
#include "platform/platform_infos_def.h"
#include "row_scale_key.h"
#include "row_scale_tiling_data.h"

namespace {

constexpr const char* kPlatform = R"({
  "SoCInfo": {"ai_core_cnt": "20", "cube_core_cnt": "20", "vector_core_cnt": "40", "core_type_list": "CubeCore,VectorCore"},
  "AICoreSpec": {"ub_size": "196608", "l1_size": "524288", "l0_a_size": "65536", "l0_b_size": "65536", "l0_c_size": "131072"}
})";

class RowScaleTest : public testing::Test {
 protected:
  void SetUp() override {
    functions = gert::DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry()->GetOpImpl("RowScale");
    ASSERT_NE(functions, nullptr);
    platform.Init();
    const nlohmann::json sections = nlohmann::json::parse(kPlatform);
    for (const auto& section : sections.items())
      platform.SetPlatformRes(section.key(), section.value().get<map<string, string>>());

    gert::OpTilingParseContextBuilder builder;
    builder.OpType("RowScale")
        .OpName("scale")
        .IONum(1, 1)
        .CompiledJson("{}")
        .CompiledInfo(&info)
        .PlatformInfo(&platform);
    const auto holder = builder.Build();
    ASSERT_EQ(functions->tiling_parse(reinterpret_cast<gert::KernelContext*>(holder.GetContext())), ge::GRAPH_SUCCESS);
  }

  ge::graphStatus Tile(const gert::StorageShape& shape) {
    gert::Tensor x{shape, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, ge::DT_FLOAT};
    gert::Tensor y{shape, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, ge::DT_FLOAT};
    const auto workspaces = gert::ContinuousVector::Create<size_t>(4);
    gert::OpTilingContextBuilder builder;
    builder.OpType("RowScale").OpName("scale").IONum(1, 1).InputTensors({&x}).OutputTensors({&y});
    builder.CompileInfo(&info).PlatformInfo(&platform).TilingDataSize(sizeof data);
    const auto holder = builder.Workspace(reinterpret_cast<gert::ContinuousVector*>(workspaces.get())).Build();
    gert::TilingContext* context = holder.GetContext();
    const ge::graphStatus status = functions->tiling(context);
    key = context->GetTilingKey();
    blockDim = context->GetBlockDim();
    workspace = context->GetWorkspaceSizes(1)[0];
    std::memcpy(&data, context->GetRawTilingData()->GetData(), sizeof data);
    return status;
  }

  const gert::OpImplKernelRegistry::OpImplFunctions* functions = nullptr;
  fe::PlatFormInfos platform;
  Ops::Base::CompileInfoCommon info{};
  uint64_t key = 0;
  uint32_t blockDim = 0;
  size_t workspace = 0;
  RowScaleTilingData data{};
};

TEST_F(RowScaleTest, SpreadsRowsOverTheVectorCores) {
  ASSERT_EQ(Tile({{100, 30000}, {100, 30000}}), ge::GRAPH_SUCCESS);
  EXPECT_EQ(key, kRowScaleKey);
  EXPECT_EQ(blockDim, 34U);
  EXPECT_EQ(data.rowsPerCore, 3);
  const bool isArch35 = key == 3500;
  EXPECT_EQ(data.tileColumns, isArch35 ? 64 : static_cast<int64_t>(info.ubSize / 8));
  EXPECT_EQ(workspace, isArch35 ? 0 : size_t{16} << 20);
}

TEST_F(RowScaleTest, RefusesAnotherRank) { EXPECT_EQ(Tile({{2, 3, 4}, {2, 3, 4}}), ge::GRAPH_FAILED); }

}  // namespace
