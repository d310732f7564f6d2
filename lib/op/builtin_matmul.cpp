#include "tilingcalc/op/builtin_matmul.hpp"

#include "register/op_impl_registry.h"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/tiling_key.hpp"
#include "tilingcalc/platform/compiled_json.hpp"

namespace tilingcalc {
namespace {

using matmul_tiling::CubeFormat;
using matmul_tiling::TPosition;

enum InputIndex : size_t { kX1, kX2, kBias };
enum AttributeIndex : size_t { kTransposeX1, kTransposeX2, kEnableHf32 };

struct CompileInfo {
  ProfilePtr chip;
};

ge::graphStatus parse(gert::TilingParseContext* context) {
  const ProfilePtr platform = profile_of(*context->GetPlatformInfo());
  if (!platform) return ge::GRAPH_FAILED;
  context->GetCompiledInfo<CompileInfo>()->chip =
      apply_compiled_json(platform, context->GetCompiledJson(), "compiled JSON").profile;
  return ge::GRAPH_SUCCESS;
}

bool is_on(const gert::TilingContext& context, AttributeIndex index) {
  const bool* value = context.GetAttrs()->GetBool(index);
  return value != nullptr && *value;
}

CubeFormat format_of(const gert::CompileTimeTensorDesc& desc) {
  return desc.GetStorageFormat() == ge::FORMAT_FRACTAL_NZ ? CubeFormat::NZ : CubeFormat::ND;
}

matmul_tiling::DataType type_of(const gert::CompileTimeTensorDesc& desc) {
  const std::optional<Dtype> dtype = dtype_numbered(desc.GetDataType());
  return dtype ? to_api(*dtype) : matmul_tiling::DataType::DT_UNDEFINED;
}

// An input as the tiler sees it. A size that is no int32 is 0, which the setters refuse.
struct Matrix {
  int32_t batch = 0, extent = 0, k = 0;
};

Matrix matrix_of(const gert::StorageShape* stored, bool k_last) {
  if (stored == nullptr || stored->GetOriginShape().GetDimNum() < 2) return {};
  const gert::Shape& shape = stored->GetOriginShape();
  const size_t rank = shape.GetDimNum();
  const auto checked = [](int64_t size) { return size > 0 && size <= INT32_MAX ? static_cast<int32_t>(size) : 0; };
  int64_t batch = 1;
  for (size_t i = 0; i + 2 < rank; ++i) batch = product(batch, checked(shape.GetDim(i)));
  return {checked(batch), checked(shape.GetDim(rank - (k_last ? 2 : 1))),
          checked(shape.GetDim(rank - (k_last ? 1 : 2)))};
}

bool set_operands(const gert::TilingContext& context, matmul_tiling::MultiCoreMatmulTiling& tiler) {
  const bool trans_a = is_on(context, kTransposeX1), trans_b = is_on(context, kTransposeX2);
  const Matrix a = matrix_of(context.GetRequiredInputShape(kX1), !trans_a);
  const Matrix b = matrix_of(context.GetRequiredInputShape(kX2), trans_b);
  const gert::CompileTimeTensorDesc* c = context.GetOutputDesc(0);
  if (a.k == 0 || a.k != b.k || c == nullptr) return false;

  const auto &a_desc = *context.GetRequiredInputDesc(kX1), &b_desc = *context.GetRequiredInputDesc(kX2);
  tiler.SetAType(TPosition::GM, format_of(a_desc), type_of(a_desc), trans_a);
  tiler.SetBType(TPosition::GM, format_of(b_desc), type_of(b_desc), trans_b);
  tiler.SetCType(TPosition::GM, format_of(*c), type_of(*c));
  if (const gert::CompileTimeTensorDesc* bias = context.GetOptionalInputDesc(kBias)) {
    tiler.SetBiasType(TPosition::GM, CubeFormat::ND, type_of(*bias));
    tiler.EnableBias(true);
  }
  if (is_on(context, kEnableHf32)) tiler.SetMadType(matmul_tiling::MatrixMadType::HF32);
  tiler.SetShape(a.extent, b.extent, a.k);
  if (a.batch != 1 || b.batch != 1) tiler.SetBatchInfoForNormal(a.batch, b.batch, a.extent, b.extent, a.k);
  return true;
}

ge::graphStatus tile(gert::TilingContext* context) {
  const auto* info = context->GetCompileInfo<CompileInfo>();
  const ProfilePtr chip = info != nullptr && info->chip ? info->chip : profile_of(*context->GetPlatformInfo());
  if (!chip) return ge::GRAPH_FAILED;
  fe::PlatFormInfos infos = platform_infos(chip);
  const platform_ascendc::PlatformAscendC platform(&infos);

  // The key and the workspace depend on options that only the scope knows.
  std::optional<TilingScope> own_scope;
  TilingScope& scope = TilingScope::current() != nullptr ? *TilingScope::current() : own_scope.emplace();
  scope.options.set(Key::deterministic, context->GetDeterministic() == 1);
  const bool has_bias = context->GetOptionalInputDesc(kBias) != nullptr;
  // The bare API refuses a weight-only layer. This option, even at 0, says that the kernel has the vector stage for it.
  const auto *x1 = context->GetRequiredInputDesc(kX1), *x2 = context->GetRequiredInputDesc(kX2);
  if (x1 != nullptr && x2 != nullptr && x1->GetDataType() != x2->GetDataType())
    scope.options.set(Key::antiquant_group, scope.options.get(Key::antiquant_group));
  const bool is_mix = mode_of(Request(scope.options).set(Key::bias, has_bias), *chip) == Mode::mix;

  matmul_tiling::MultiCoreMatmulTiling tiler(platform);
  tiler.SetDim(static_cast<int32_t>(is_mix ? platform.GetCoreNumAiv() : platform.GetCoreNumAic()));
  auto* data = context->GetTilingData<AscendC::tiling::TCubeTiling>();
  size_t* workspaces = context->GetWorkspaceSizes(1);
  if (data == nullptr || workspaces == nullptr || !set_operands(*context, tiler) || tiler.GetTiling(*data) != 0) {
    return ge::GRAPH_FAILED;
  }

  const Problem& problem = *scope.calls.back().problem;
  const Tiling& tiling = scope.calls.back().answer.best->tiling;
  context->SetTilingKey(tiling_key_for(problem, tiling));
  context->SetBlockDim(block_dim_for(*chip, problem.mode, tiling.usedCoreNum));
  workspaces[0] = workspace_for(problem, tiling);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

void register_builtin_matmul() {
  [[maybe_unused]] static const auto once = gert::OpImplRegisterV2(std::string(kMatmulType).c_str())
                                                .Tiling(tile, sizeof(AscendC::tiling::TCubeTiling))
                                                .TilingParse<CompileInfo>(parse);
}

}  // namespace tilingcalc
