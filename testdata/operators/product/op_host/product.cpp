// A float16 matmul with a plain struct, tiled and launched in whichever way its attribute `style` names.
#include <cstring>

#include "kernel_tiling/kernel_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"

namespace optiling {

struct ProductTiling {
  uint64_t flags;
  ::TCubeTiling cube;
};

struct ProductSizes {
  int32_t m, n, k;
};

// Each core takes base blocks of 128 x 256 in turn, and A and B fill all of L1 between them.
static void FillByHand(const ProductSizes& sizes, int32_t cores, ::TCubeTiling& cube) {
  cube.usedCoreNum = cores;
  cube.M = sizes.m;
  cube.N = sizes.n;
  cube.Ka = cube.Kb = cube.singleCoreK = sizes.k;
  cube.singleCoreM = cube.baseM = 128;
  cube.singleCoreN = cube.baseN = 256;
  cube.baseK = 64;
  cube.stepM = cube.stepN = cube.dbL0C = 1;
  cube.stepKa = 8;
  cube.stepKb = 4;
  cube.depthA1 = 16;
  cube.depthB1 = 8;
  cube.dbL0A = cube.dbL0B = 2;
}

static bool AskForTiling(const platform_ascendc::PlatformAscendC& platform, const ProductSizes& sizes,
                         const std::string& style, ::TCubeTiling& cube) {
  using namespace matmul_tiling;
  MultiCoreMatmulTiling matmul(platform);
  matmul.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  matmul.SetOrgShape(sizes.m, sizes.n, sizes.k);
  matmul.SetShape(style == "piece" ? 128 : sizes.m, sizes.n, sizes.k);
  matmul.SetDim(style == "piece" ? 1 : style == "pair" ? 2 : 8);
  if (style == "halves") matmul.SetSingleShape(sizes.m / 2, sizes.n, -1);
  if (style == "ignore" || style == "retry") matmul.SetFixSplit(1024, 1024, -1);
  if (matmul.GetTiling(cube) == 0 || style == "ignore") return true;
  return style == "retry" && AskForTiling(platform, sizes, "plain", cube);
}

static ge::graphStatus TileProduct(gert::TilingContext* context) {
  const std::string style = context->GetAttrs()->GetStr(0);
  const int64_t blockDim = *context->GetAttrs()->GetInt(1);
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const gert::Shape& a = context->GetInputShape(0)->GetStorageShape();
  const gert::Shape& b = context->GetInputShape(1)->GetStorageShape();
  const ProductSizes sizes{static_cast<int32_t>(a[0]), static_cast<int32_t>(b[1]), static_cast<int32_t>(a[1])};
  context->SetBlockDim(blockDim != 0 ? static_cast<uint32_t>(blockDim) : platform.GetCoreNumAic());
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
  if (style == "no-data") return ge::GRAPH_SUCCESS;

  ProductTiling tiling{};
  if (style == "by-hand" || style == "overflow" || style == "no-base-k" || style == "half-filled") {
    FillByHand(sizes, static_cast<int32_t>(platform.GetCoreNumAic()), tiling.cube);
    ::TCubeTiling& cube = tiling.cube;
    if (style == "overflow") cube.dbL0C = 2;
    if (style == "no-base-k") cube.baseK = 0;
    if (style == "half-filled") cube.depthA1 = cube.depthB1 = cube.stepKa = cube.stepKb = cube.dbL0A = cube.dbL0B = 0;
  } else if (!AskForTiling(platform, sizes, style, tiling.cube)) {
    return ge::GRAPH_FAILED;
  }
  if (style == "bad-key") context->SetTilingKey(UINT64_MAX);
  std::memcpy(context->GetRawTilingData()->GetData(), &tiling, sizeof tiling);
  context->GetRawTilingData()->SetDataSize(style == "cut-short" ? sizeof tiling.flags : sizeof tiling);
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class Product : public OpDef {
 public:
  explicit Product(const char* name) : OpDef(name) {
    for (const char* input : {"a", "b"})
      Input(input).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Attr("style").AttrType(OPTIONAL).String("plain");
    Attr("block_dim").AttrType(OPTIONAL).Int(0);
    AICore().SetTiling(optiling::TileProduct).AddConfig("ascend910b");
  }
};

OP_ADD(Product);

}  // namespace ops
