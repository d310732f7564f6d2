// A tiling as a class with one method for each step.
#pragma once

#include <sstream>

#include "exe_graph/runtime/tiling_context.h"
#include "graph/utils/type_utils.h"
#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

#ifdef ASCENDC_OP_TEST
#define ASCENDC_EXTERN_C extern "C"
#else
#define ASCENDC_EXTERN_C
#endif

namespace Ops::Base {

struct CompileInfoCommon {
  uint32_t aivNum, aicNum;
  uint64_t ubSize, l1Size, l0aSize, l0bSize, l0cSize, l2CacheSize;
  int64_t coreNum;
  int32_t socVersion;
  uint32_t rsvd;
};

struct AiCoreParams {
  uint64_t ubSize = 0, numBlocks = 0, aicNum = 0, l1Size = 0, l0aSize = 0, l0bSize = 0, l0cSize = 0;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass() = default;

  // Gives the first status that is not success. GRAPH_PARAM_INVALID, from a class that is not capable, tells the
  // caller to try its next class.
  ge::graphStatus DoTiling() {
    OP_CHECK_NULL_WITH_CONTEXT(context_, context_);
    ge::graphStatus status = GetShapeAttrsInfo();
    if (status == ge::GRAPH_SUCCESS) status = GetPlatformInfo();
    if (status == ge::GRAPH_SUCCESS) status = IsCapable() ? DoOpTiling() : ge::GRAPH_PARAM_INVALID;
    if (status == ge::GRAPH_SUCCESS) status = DoLibApiTiling();
    if (status == ge::GRAPH_SUCCESS) status = GetWorkspaceSize();
    if (status == ge::GRAPH_SUCCESS) status = PostTiling();
    if (status != ge::GRAPH_SUCCESS) return status;
    context_->SetTilingKey(GetTilingKey());
    DumpTilingInfo();
    return ge::GRAPH_SUCCESS;
  }

  virtual void Reset(gert::TilingContext* context) { context_ = context; }

  // How many blocks to launch for so many slices of vector work.
  static uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) {
    if (aicCoreNum == 0 || aicCoreNum > aivCoreNum) return sliceNum;
    const uint32_t ratio = aivCoreNum / aicCoreNum;
    return sliceNum / ratio + (sliceNum % ratio != 0 ? 1 : 0);
  }

 protected:
  virtual ge::graphStatus GetShapeAttrsInfo() = 0;
  virtual ge::graphStatus GetPlatformInfo() = 0;
  virtual bool IsCapable() = 0;
  virtual ge::graphStatus DoOpTiling() = 0;
  virtual ge::graphStatus DoLibApiTiling() = 0;
  virtual ge::graphStatus GetWorkspaceSize() = 0;
  virtual ge::graphStatus PostTiling() = 0;
  virtual uint64_t GetTilingKey() const = 0;

  // The remaining methods only make text for the debug log.
  virtual void DumpTilingInfo() { DefaultTilingInfoDump(); }

  int64_t DefaultTilingInfoDump() const {
    TILINGCALC_OP_LOG(DLOG_DEBUG, context_, "tiling data: %s", GetTilingDataDebugStr().c_str());
    return 0;
  }

  template <typename Shape>
  std::string GetShapeDebugStr(const Shape& shape) const {
    std::string text = "[";
    for (size_t i = 0; i < shape.GetDimNum(); ++i) text += (i == 0 ? "" : ", ") + std::to_string(shape.GetDim(i));
    return text + "]";
  }

  std::string GetTensorDebugStr(const gert::StorageShape* shape, const gert::CompileTimeTensorDesc* desc) const {
    if (shape == nullptr || desc == nullptr) return "nil";
    return ToString(desc->GetDataType()) + " " + ToString(shape->GetOriginShape()) + " " +
           ToString(desc->GetOriginFormat()) + ", stored as " + ToString(shape->GetStorageShape()) + " " +
           ToString(static_cast<ge::Format>(ge::GetPrimaryFormat(desc->GetStorageFormat())));
  }

  std::string GetTilingContextDebugStr() const {
    std::ostringstream text;
    for (size_t i = 0; context_ != nullptr && i < context_->GetComputeNodeInputNum(); ++i) {
      text << "input " << i << ": " << GetTensorDebugStr(context_->GetInputShape(i), context_->GetInputDesc(i)) << "; ";
    }
    for (size_t i = 0; context_ != nullptr && i < context_->GetComputeNodeOutputNum(); ++i) {
      text << "output " << i << ": " << GetTensorDebugStr(context_->GetOutputShape(i), context_->GetOutputDesc(i))
           << "; ";
    }
    return text.str();
  }

  // The data as 32-bit integers.
  std::string GetTilingDataDebugStr() const {
    const gert::TilingData* data = context_ != nullptr ? context_->GetRawTilingData() : nullptr;
    const size_t size = data != nullptr ? std::min(data->GetDataSize(), data->GetCapacity()) : 0;
    std::string text;
    for (size_t at = 0; at + sizeof(int32_t) <= size; at += sizeof(int32_t)) {
      int32_t word = 0;
      std::memcpy(&word, static_cast<const char*>(data->GetData()) + at, sizeof word);
      text += (at == 0 ? "" : ", ") + std::to_string(word);
    }
    return text;
  }

  gert::TilingContext* context_ = nullptr;
  std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
  uint32_t blockDim_ = 0;
  uint64_t workspaceSize_ = 0;
  uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;
};

}  // namespace Ops::Base
