// A matmul on all cores, for a kernel that was built for 128 x 128 base blocks and keeps half of L1 for itself.
// Its plain struct holds a plain TCubeTiling.
#include <algorithm>

#include "kernel_tiling/kernel_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"

// With -D, a slip for tilingcalc to find.
#ifndef MOST_BLOCK_DIM
#define MOST_BLOCK_DIM INT32_MAX
#endif

using namespace matmul_tiling;

struct BlockedGemmTiling {
  uint32_t blocksM;
  uint32_t blocksN;
  uint32_t l1Budget;
  TCubeTiling cube;
};

namespace optiling {

static ge::graphStatus TileBlockedGemm(gert::TilingContext* context) {
  const gert::Shape& a = context->GetInputShape(0)->GetStorageShape();
  const gert::Shape& b = context->GetInputShape(1)->GetStorageShape();
  const auto m = static_cast<int32_t>(a[0]), k = static_cast<int32_t>(a[1]), n = static_cast<int32_t>(b[1]);
  const platform_ascendc::PlatformAscendC& platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
  uint64_t l1 = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::L1, l1);

  MultiCoreMatmulTiling matmul(platform);
  matmul.SetDim(static_cast<int32_t>(platform.GetCoreNumAic()));
  matmul.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  matmul.SetShape(m, n, k);
  matmul.SetOrgShape(m, n, k);
  matmul.SetFixSplit(128, 128, -1);
  matmul.SetBufferSpace(static_cast<int32_t>(l1 / 2), -1, -1);

  auto* tiling = context->GetTilingData<BlockedGemmTiling>();
  if (matmul.GetTiling(tiling->cube) == -1) return ge::GRAPH_FAILED;
  int32_t cores = 0, blocksM = 0, blocksN = 0;
  matmul.GetCoreNum(cores, blocksM, blocksN);
  tiling->blocksM = static_cast<uint32_t>(blocksM);
  tiling->blocksN = static_cast<uint32_t>(blocksN);
  tiling->l1Budget = static_cast<uint32_t>(l1 / 2);
  // Authors tune by hand after the call.
  if (const int64_t baseK = *context->GetAttrs()->GetInt(0); baseK != 0)
    tiling->cube.baseK = static_cast<int32_t>(baseK);

  context->SetBlockDim(static_cast<uint32_t>(std::min(cores, MOST_BLOCK_DIM)));
  context->SetScheduleMode(1);
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class BlockedGemm : public OpDef {
 public:
  explicit BlockedGemm(const char* name) : OpDef(name) {
    Input("a").DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND}).UnknownShapeFormat({ge::FORMAT_ND});
    Input("b").DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND}).UnknownShapeFormat({ge::FORMAT_ND});
    Output("c").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND}).UnknownShapeFormat({ge::FORMAT_ND});
    Attr("base_k").AttrType(OPTIONAL).Int(0);
    SetInferShape([](gert::InferShapeContext* context) {
      *context->GetOutputShape(0) = {context->GetInputShape(0)->GetDim(0), context->GetInputShape(1)->GetDim(1)};
      return ge::GRAPH_SUCCESS;
    });
    AICore().SetTiling(optiling::TileBlockedGemm).AddConfig("ascend910b");
  }
};

OP_ADD(BlockedGemm);

}  // namespace ops
