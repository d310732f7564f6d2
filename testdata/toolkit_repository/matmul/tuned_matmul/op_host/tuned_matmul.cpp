// Chooses its kernel by the chip's instructions, and leaves more than 4,096 rows to CANN's closed library.
#include "acl/acl.h"
#include "closed_tiling.h"
#include "log/ops_log.h"
#include "op_common/atvoss/elewise/elewise_tiling.h"
#include "register/op_def_registry.h"

using namespace AscendC;

namespace optiling {

static ge::graphStatus Prepare(gert::TilingParseContext* context) {
  tuningtiling::TuningTilingClassFactory::RegisterTilingData("TunedMatmul", nullptr);
  int32_t version = 0;
  const bool is_recent = aclsysGetVersionNum("asc-devkit", &version) == ACL_SUCCESS && version >= 90100000;
  return is_recent && getpid() > 0 && TilingPrepareForOpCache(context) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

static ge::graphStatus Tile(gert::TilingContext* context) {
  std::shared_ptr<tuningtiling::TuningTilingDef> tuned;
  if (RuntimeKb::QueryBank(nullptr, 0, "TunedMatmul", "", 1, tuned) == 0 || context->GetOutputShape(0) == nullptr) {
    OPS_LOG_E("cannot tile");
    return ge::GRAPH_FAILED;
  }
  CacheTilingData tiling;
  if (Ops::Base::EnsureNotScalar(context->GetInputShape(0)->GetStorageShape())[0] > 4096)
    GenTiling("", tiling, context);
  std::string types;
  context->GetPlatformInfo()->GetPlatformRes("AICoreintrinsicDtypeMap", "Intrinsic_fix_pipe_l0c2out", types);
  context->SetTilingKey(types.empty() ? 1 : 2);
  return context->SetBlockDim(tiling.cores);
}

IMPL_OP_OPTILING(TunedMatmul).Tiling(Tile).TilingParse<int>(Prepare);
IMPL_OP_OPTILING(InplaceTunedMatmul).Tiling(Tile).TilingParse<int>(Prepare);

}  // namespace optiling

namespace ops {

struct TunedMatmul : OpDef {
  explicit TunedMatmul(const char* name) : OpDef(name) {
    Input("x").Format({ge::FORMAT_ND});
    Output("y");
    AICore().AddConfig("ascend910b").AddConfig("ascend310p");
  }
};
OP_ADD(TunedMatmul);

}  // namespace ops
