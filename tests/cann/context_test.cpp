#include "base/context_builder/op_tiling_context_builder.h"
#include "base/context_builder/op_tiling_parse_context_builder.h"
#include "support/catch.hpp"

namespace {

gert::Tensor vector_of(int64_t length, ge::DataType type = ge::DT_FLOAT16) {
  return {{{length}, {length}}, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, type};
}

struct Fixture {
  fe::PlatFormInfos platform;
  int compile_info = 42;
  gert::Tensor x = vector_of(1), w = vector_of(2, ge::DT_INT8), v = vector_of(3), y = vector_of(4);
  gert::OpTilingContextBuilder builder;

  Fixture() { builder.OpType("Kind").OpName("name").PlatformInfo(&platform).CompileInfo(&compile_info); }
  gert::OpTilingContextBuilder& simple() { return builder.IONum(1, 1).InputTensors({&x}).OutputTensors({&y}); }
};

}  // namespace

TEST_CASE_METHOD(Fixture, "an absent port closes the list up, and a dynamic one shifts it") {
  const auto holder = builder.IOInstanceNum({1, 0, 2}, {1}).InputTensors({&x, &w, &v}).OutputTensors({&y}).Build();
  const gert::TilingContext& context = *holder.GetContext();
  CHECK(context.GetComputeNodeInputNum() == 3);
  CHECK(context.GetInputTensor(1) == &w);
  CHECK(context.GetInputDesc(1)->GetDataType() == ge::DT_INT8);
  CHECK(context.GetOptionalInputShape(1) == nullptr);
  CHECK(context.GetOptionalInputDesc(1) == nullptr);
  CHECK(context.GetRequiredInputTensor(2) == &w);
  CHECK(context.GetDynamicInputShape(2, 1) == &v.GetShape());
  CHECK(context.GetDynamicInputTensor(2, 2) == nullptr);
  CHECK(context.GetIrInputInstanceInfo(2)->GetInstanceStart() == 1);
  CHECK(context.GetIrInputInstanceInfo(3) == nullptr);
  CHECK(context.GetInputTensor(3) == nullptr);  // the vendor's gives the output
  CHECK(context.GetOutputShape(0) == &y.GetShape());
  CHECK(context.GetOutputShape(1) == nullptr);
  CHECK(*context.GetCompileInfo<int>() == 42);
}

TEST_CASE_METHOD(Fixture, "a null tensor is absent and keeps its slot") {
  const auto holder = builder.IONum(3, 1).InputTensors({&x, nullptr}).InputTensors({&w}).OutputTensors({&y}).Build();
  const gert::TilingContext& context = *holder.GetContext();
  CHECK(context.GetComputeNodeInputNum() == 3);
  CHECK(context.GetInputShape(1) == nullptr);
  CHECK_FALSE(context.GetInputDesc(1)->IsExist());
  CHECK(context.GetOptionalInputDesc(1) == nullptr);
  CHECK(context.GetInputTensor(2) == &w);
}

TEST_CASE_METHOD(Fixture, "too few or too many tensors disturb nothing else") {
  const auto holder = builder.IONum(2, 1).InputTensors({&x}).OutputTensors({&y, &w}).Build();
  CHECK(holder.GetContext()->GetInputShape(1) == nullptr);
  CHECK(holder.GetContext()->GetOutputShape(1) == nullptr);
  CHECK(holder.GetContext()->GetPlatformInfo() == &platform);
}

TEST_CASE_METHOD(Fixture, "results start at zero and the last write wins") {
  const auto holder = simple().Deterministic(1).Deterministic(2).DeterministicLevel(3).Build();
  gert::TilingContext& context = *holder.GetContext();
  CHECK(context.GetTilingKey() == 0);
  CHECK(context.GetBlockDim() == 0);
  context.SetTilingKey(UINT64_MAX);
  context.SetBlockDim(4);
  context.SetSimdNumBlocks(5);
  context.SetDynUBufSize(64);
  context.SetTilingCond(-2);
  CHECK(context.GetTilingKey() == UINT64_MAX);
  CHECK(context.GetBlockDim() == 5);
  CHECK(context.GetLocalMemorySize() == 64);
  CHECK(context.GetTilingCond() == -2);
  CHECK(context.GetDeterministic() == 1);
  CHECK(context.GetDeterministicLevel() == 3);
  CHECK(context.SetSimtGridDim({2}) == ge::GRAPH_FAILED);
  CHECK(context.GetWorkspaceSizes(1) == nullptr);
  CHECK(context.GetTilingData<int>() == nullptr);
}

TEST_CASE_METHOD(Fixture, "workspaces and tiling data stay within their capacity") {
  const auto sizes = gert::ContinuousVector::Create<size_t>(2);
  const auto holder =
      simple().Workspace(reinterpret_cast<gert::ContinuousVector*>(sizes.get())).TilingDataSize(8).Build();
  gert::TilingContext& context = *holder.GetContext();
  context.GetWorkspaceSizes(2)[1] = 7;
  CHECK(context.GetWorkspaceSizes(3) == nullptr);
  CHECK(context.GetWorkspaceNum() == 2);
  CHECK(context.GetWorkspaceSizes(0)[1] == 7);

  gert::TilingData& data = *context.GetRawTilingData();
  CHECK(context.GetTilingData<std::array<char, 9>>() == nullptr);
  CHECK(context.GetTilingData<uint64_t>() != nullptr);
  CHECK(*context.GetTilingData<uint32_t>() == 0);
  CHECK(data.GetDataSize() == 4);
  CHECK(data.Append(uint64_t{1}) == ge::GRAPH_FAILED);
  CHECK(data.Append("12345", 5) == ge::GRAPH_ADD_OVERFLOW);
  data.SetDataSize(SIZE_MAX);
  CHECK(data.Expand(2) == nullptr);
}

TEST_CASE_METHOD(Fixture, "a builder may build twice, and frees a given buffer once") {
  simple().TilingDataSize(4);
  CHECK(builder.Build().GetContext()->GetRawTilingData() != builder.Build().GetContext()->GetRawTilingData());

  static int frees = 0;
  gert::TilingData data;
  {
    builder.TilingData(&data, [](void*) { ++frees; });
    const auto first = builder.Build(), second = builder.Build();
    builder.TilingData(nullptr);
    CHECK(second.GetContext()->GetRawTilingData() == &data);
    CHECK(frees == 0);
  }
  CHECK(frees == 1);
}

TEST_CASE_METHOD(Fixture, "Build gives an empty holder when a part is missing") {
  CHECK(builder.Build().GetContext() == nullptr);
  CHECK(simple().Build().GetContext() != nullptr);
  SECTION("name") { builder.OpName(""); }
  SECTION("outputs") { builder.IOInstanceNum({1}, {}); }
  SECTION("platform") { builder.PlatformInfo(nullptr); }
  SECTION("compile info") { builder.CompileInfo(nullptr); }
  CHECK(builder.Build().GetContext() == nullptr);
}

TEST_CASE("a parse context outlives its builder") {
  fe::PlatFormInfos platform;
  int info = 0;
  gert::ContextHolder<gert::TilingParseContext> holder;
  {
    gert::OpTilingParseContextBuilder builder;
    builder.OpType("Kind").OpName("name").IONum(2, 1).IONum(5, 5).AppendAttr(int64_t{3}).PlatformInfo(&platform);
    builder.InputTensorDesc(1, ge::DT_BF16, ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ, gert::ExpandDimsType("10"))
        .OutputTensorDesc(1, ge::DT_FLOAT, ge::FORMAT_ND, ge::FORMAT_ND);
    CHECK(builder.Build().GetContext() == nullptr);
    holder = builder.CompiledJson("{}").CompiledInfo(&info).Build();
  }
  const gert::TilingParseContext& context = *holder.GetContext();
  CHECK(std::string(context.GetNodeType()) + context.GetNodeName() + context.GetCompiledJson() == "Kindname{}");
  CHECK(context.GetComputeNodeInputNum() == 2);
  CHECK(context.GetInputDesc(1)->GetStorageFormat() == ge::FORMAT_FRACTAL_NZ);
  CHECK(context.GetInputDesc(1)->GetExpandDimsType().IsExpandIndex(0));
  CHECK(context.GetOutputDesc(0)->GetDataType() == ge::DT_MAX);
  CHECK(*context.GetAttrs()->GetInt(0) == 3);
  CHECK(context.GetCompiledInfo<int>() == &info);
}

TEST_CASE_METHOD(Fixture, "attributes of every type read back") {
  simple().AppendAttr(true).AppendAttr(1.5F).AppendAttr(ge::AscendString("eight ch"));
  builder.AppendAttr(std::vector<bool>{false, true}).AppendAttr(std::vector<float>{1, 2, 3});
  builder.AppendAttr(std::vector<ge::AscendString>{"a", "bc"});
  const auto holder = builder.AppendAttr(std::vector<std::vector<int64_t>>{{1, 2}, {}, {3}}).Build();
  const gert::RuntimeAttrs& attrs = *holder.GetContext()->GetAttrs();
  CHECK(*attrs.GetBool(0));
  CHECK(*attrs.GetFloat(1) == 1.5F);
  CHECK(std::string(attrs.GetStr(2)) == "eight ch");
  CHECK(attrs.GetAttrPointer<gert::TypedContinuousVector<bool>>(3)->GetData()[1]);
  CHECK(attrs.GetListFloat(4)->GetData()[2] == 3);
  CHECK(std::string(attrs.GetAttrPointer<gert::TypedContinuousVector<char>>(5)->GetData() + 2) == "bc");
  CHECK(attrs.GetListListInt(6)->Get(1)->GetSize() == 0);
  CHECK(*static_cast<const int64_t*>(attrs.GetListListInt(6)->Get(2)->GetData()) == 3);
  CHECK(attrs.GetListListInt(6)->Get(3) == nullptr);
  CHECK(attrs.GetInt(7) == nullptr);
  for (size_t i = 0; i < attrs.GetAttrNum(); ++i) CHECK(attrs.misread_as(i) == nullptr);
}

TEST_CASE("an attribute read as another type is safe, and remembered") {
  gert::RuntimeAttrs attrs;
  attrs.append(int64_t{5});
  attrs.append((int64_t{1} << 32) + 6);
  attrs.append(std::string("a string that is longer than a list's header"));
  attrs.append(std::vector<float>{1, 2, 3, 4, 5});
  CHECK(*attrs.GetAttrPointer<int32_t>(0) == 5);
  CHECK(attrs.misread_as(0) == nullptr);
  CHECK(*attrs.GetAttrPointer<int32_t>(1) == 6);
  CHECK_THAT(attrs.misread_as(1), has("narrower"));
  CHECK(attrs.GetListInt(2)->GetSize() == 0);
  CHECK(attrs.GetListListInt(2)->GetSize() == 0);
  CHECK(attrs.GetTensor(2) == nullptr);
  CHECK(attrs.GetListInt(3)->GetData()[4] == 0);
  CHECK_THAT(attrs.misread_as(3), has("list_int"));
}

TEST_CASE_METHOD(Fixture, "a builder's descriptions can be changed in place") {
  simple().MutableInputDataType(0) = ge::DT_INT4;
  builder.MutableOutputStorageFormat(0) = ge::FORMAT_FRACTAL_NZ;
  builder.MutableInputDataType(1) = ge::DT_BOOL;
  const auto holder = builder.Build();
  CHECK(holder.GetContext()->GetInputDesc(0)->GetDataType() == ge::DT_INT4);
  CHECK(holder.GetContext()->GetOutputDesc(0)->GetStorageFormat() == ge::FORMAT_FRACTAL_NZ);
  CHECK(holder.GetContext()->GetOutputDesc(0)->GetOriginFormat() == ge::FORMAT_ND);
}

TEST_CASE_METHOD(Fixture, "declaring the ports again keeps the tensors' descriptions") {
  const auto holder =
      builder.IOInstanceNum({1}, {1}).InputTensors({&w}).OutputTensors({&y}).IOInstanceNum({1}, {1}).Build();
  CHECK(holder.GetContext()->GetInputDesc(0)->GetDataType() == ge::DT_INT8);
  CHECK(holder.GetContext()->GetOutputDesc(0)->GetDataType() == ge::DT_FLOAT16);
}

TEST_CASE_METHOD(Fixture, "a TensorV2 with strides is a view") {
  gert::TensorV2 view(x.GetShape(), x.GetFormat(), gert::kOnHost, ge::DT_INT8, nullptr, nullptr, {8, 1}, 16);
  gert::TensorV2 whole(x.GetShape(), x.GetFormat(), gert::kOnHost, ge::DT_INT8, nullptr, nullptr);
  const auto holder = builder.IONum(3, 1).InputTensors({&view, &whole, &x}).OutputTensors({&y}).Build();
  const gert::TilingContext& context = *holder.GetContext();
  CHECK(context.InputIsView(0));
  CHECK(context.GetInputStride(0)->GetStride(0) == 8);
  CHECK(context.GetRequiredInputOffset(0) == 16);
  CHECK_FALSE(context.InputIsView(1));
  CHECK(context.GetInputStride(2) == nullptr);
  CHECK(context.GetInputOffset(2) == -1);
}
