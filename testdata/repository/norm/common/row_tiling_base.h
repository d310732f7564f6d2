// What the operators of this category have in common: each core takes whole rows, a tile at a time.
#pragma once

#include "op_host/row_split.h"
#include "op_host/tiling_base_class.h"
#include "op_host/tiling_base_util.h"

namespace demo {

inline ge::graphStatus ReadPlatform(gert::TilingParseContext* context) {
  auto* info = context->GetCompiledInfo<Ops::Base::CompileInfoCommon>();
  OP_CHECK_NULL_WITH_CONTEXT(context, info);
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  info->aivNum = platform.GetCoreNumAiv();
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, info->ubSize);
  return ge::GRAPH_SUCCESS;
}

class RowTilingBase : public Ops::Base::TilingBaseClass {
 public:
  using TilingBaseClass::TilingBaseClass;

 protected:
  ge::graphStatus GetShapeAttrsInfo() override {
    const gert::Shape& x = Ops::Base::EnsureNotScalar(context_->GetInputShape(0)->GetStorageShape());
    if (x.GetDimNum() != 2) {
      OP_LOGE_FOR_INVALID_SHAPEDIM(context_->GetNodeName(), "x", std::to_string(x.GetDimNum()), "2");
      return ge::GRAPH_FAILED;
    }
    rows_ = x.GetDim(0);
    columns_ = x.GetDim(1);
    return ge::GRAPH_SUCCESS;
  }

  ge::graphStatus GetPlatformInfo() override {
    const auto* info = context_->GetCompileInfo<Ops::Base::CompileInfoCommon>();
    OP_CHECK_NULL_WITH_CONTEXT(context_, info);
    aicoreParams_.ubSize = info->ubSize;
    split_ = SplitRows(rows_, info->aivNum);
    return ge::GRAPH_SUCCESS;
  }

  bool IsCapable() override { return true; }
  ge::graphStatus DoLibApiTiling() override { return ge::GRAPH_SUCCESS; }

  ge::graphStatus GetWorkspaceSize() override {
    context_->GetWorkspaceSizes(1)[0] = workspaceSize_;
    return ge::GRAPH_SUCCESS;
  }

  ge::graphStatus PostTiling() override { return context_->SetBlockDim(split_.cores); }

  int64_t rows_ = 0;
  int64_t columns_ = 0;
  RowSplit split_{};
};

}  // namespace demo
