// Two buffers of float32 share UB.
#include "row_scale_key.h"
#include "row_scale_tiling_data.h"
#include "row_tiling_base.h"

namespace {

class RowScaleTiling : public demo::RowTilingBase {
 public:
  using RowTilingBase::RowTilingBase;

 protected:
  ge::graphStatus DoOpTiling() override {
    auto* data = context_->GetTilingData<RowScaleTilingData>();
    OP_CHECK_NULL_WITH_CONTEXT(context_, data);
    *data = {split_.rowsPerCore, std::min(columns_, static_cast<int64_t>(aicoreParams_.ubSize / (2 * sizeof(float))))};
    workspaceSize_ = size_t{16} << 20;
    return ge::GRAPH_SUCCESS;
  }

  uint64_t GetTilingKey() const override { return kRowScaleKey; }
};

ge::graphStatus TileRowScale(gert::TilingContext* context) { return RowScaleTiling(context).DoTiling(); }

}  // namespace

IMPL_OP_OPTILING(RowScale).Tiling(TileRowScale).TilingParse<Ops::Base::CompileInfoCommon>(demo::ReadPlatform);
