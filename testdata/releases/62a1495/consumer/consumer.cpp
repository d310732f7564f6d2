// A program that follows docs/library.md of release 62a1495, with each of the eight headers that the page names.
// It must build unchanged, and print the same, with every later release.
#include <iostream>

#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/op/bind.hpp"
#include "tilingcalc/op/infer.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace ops {

ge::graphStatus TileScale(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  context->SetBlockDim(platform.GetCoreNumAiv());
  context->SetTilingKey(*context->GetAttrs()->GetInt(0));
  context->GetWorkspaceSizes(1)[0] = context->GetOutputShape(0)->GetStorageShape().GetShapeSize();
  return context->GetRawTilingData()->Append(uint32_t{1});
}

ge::graphStatus InferScale(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

class Scale : public OpDef {
 public:
  explicit Scale(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Attr("factor").AttrType(OPTIONAL).Int(3);
    SetInferShape(InferScale);
    AICore().SetTiling(TileScale).AddConfig("ascend910b");
  }
};

OP_ADD(Scale);

}  // namespace ops

using namespace tilingcalc;

void launch_operator(const ProfilePtr& chip) {
  const gert::OpImpl& impl = *find_op_impl("Scale");
  std::vector<std::string> notes;
  const TensorDescription x = plain_tensor("x", Dtype::float16, {8, 8000});
  OpDescription op = tilingcalc::bind({.type = "Scale", .inputs = {{x}}}, impl, *chip, notes);
  std::cout << "inferred " << infer_outputs(op, impl, *chip, notes).empty() << '\n';
  const LaunchResult result = launch(op, chip);
  std::cout << "launch " << result.ok() << ' ' << result.set.block_dim.value_or(0) << ' '
            << result.set.tiling_key.value_or(0) << ' ' << result.workspace_sizes.at(0) << ' '
            << result.tiling_data.size() << '\n';
}

void tile_request() {
  const Record record = run_matmul(parse_request("m=256 n=512 k=384 soc=910b3 trans_b base_m=64"));
  std::cout << "run_matmul " << record.soc << ' ' << (record.status == Status::ok);
  if (record.tiling) std::cout << ' ' << record.tiling->N << ' ' << record.tiling->baseM;
  std::cout << '\n';
}

void tile_in_scope(const ProfilePtr& chip) {
  fe::PlatFormInfos infos = platform_infos(chip);
  const platform_ascendc::PlatformAscendC platform(&infos);
  std::cout << "platform " << platform.GetCoreNumAic() << '\n';
  install_chip(chip);
  std::cout << "manager " << platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAic() << '\n';

  TilingScope scope;
  scope.options = parse_request("base_n=16");
  matmul_tiling::MatmulApiTiling tiler(platform);
  optiling::TCubeTiling cube;
  tiler.SetShape(64, 48, 32);
  std::cout << "GetTiling " << tiler.GetTiling(cube) << ' ' << cube.get_N() << ' ' << cube.get_baseN() << '\n';
  const auto& best = scope.calls.at(0).answer.best;
  std::cout << "estimated " << (best && best->estimate.time_us > 0) << '\n';
}

int main() {
  std::cout << std::boolalpha;
  const ProfilePtr chip = chip_named("ascend910b3").profile;
  launch_operator(chip);
  tile_request();
  tile_in_scope(chip);
}
