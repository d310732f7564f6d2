#include "base/context_builder/op_infer_datatype_context_builder.h"
#include "base/context_builder/op_infer_shape_context_builder.h"
#include "base/context_builder/op_tiling_context_builder.h"
#include "base/context_builder/op_tiling_parse_context_builder.h"
#include "toolchain/slog.h"

namespace gert {
namespace {

namespace slog = tilingcalc::slog;

bool is_given(const void* part, const char* name) {
  if (part == nullptr) slog::print(DLOG_ERROR, "Build", "%s was not given", name);
  return part != nullptr;
}

bool is_complete(const ComputeNodeInfo& node) {
  const char* missing = *node.GetNodeType() == '\0'   ? "an op type"
                        : *node.GetNodeName() == '\0' ? "an op name"
                        : node.GetIrInputsNum() == 0  ? "an input"
                        : node.GetIrOutputsNum() == 0 ? "an output"
                                                      : nullptr;
  if (missing != nullptr) slog::print(DLOG_ERROR, "Build", "a context needs %s", missing);
  return missing == nullptr;
}

void set_in_range(int32_t& setting, int32_t value, int32_t most, const char* name) {
  if (value >= 0 && value <= most) {
    setting = value;
  } else {
    slog::print(DLOG_ERROR, "", "%s takes 0 to %d; %d is ignored", name, most, value);
  }
}

}  // namespace

void DeclareSinglePorts(ComputeNodeInfo& node, size_t inputs, size_t outputs) {
  if (node.GetIrInputsNum() > 0 || node.GetIrOutputsNum() > 0) {
    slog::print(DLOG_WARN, "", "IONum is ignored: the inputs and outputs were already set");
    return;
  }
  node.inputs().declare(std::vector<uint32_t>(inputs, 1));
  node.outputs().declare(std::vector<uint32_t>(outputs, 1));
}

ContextHolder<TilingParseContext> OpTilingParseContextBuilder::Build() {
  if (!is_runtime_ && !is_complete(node_)) return {};
  if (!is_given(platform_info_, "PlatformInfo") || !is_given(compiled_json_, "CompiledJson")) return {};
  return ContextHolder(std::make_unique<TilingParseContext>(node_, compiled_json_, platform_info_, compile_info_));
}

OpTilingContextBuilder& OpTilingContextBuilder::TilingData(const gert::TilingData* tiling_data,
                                                           void (*deleter)(void*)) {
  auto* writable = const_cast<gert::TilingData*>(tiling_data);
  if (writable != owned_data_.get()) {
    owned_data_ = deleter != nullptr && writable != nullptr ? std::shared_ptr<void>(writable, deleter) : nullptr;
  }
  parts_.tiling_data = writable;
  data_capacity_.reset();
  return *this;
}

OpTilingContextBuilder& OpTilingContextBuilder::TilingDataSize(size_t tiling_data_size) {
  TilingData(nullptr);
  data_capacity_ = tiling_data_size;
  return *this;
}

OpTilingContextBuilder& OpTilingContextBuilder::Deterministic(int32_t deterministic) {
  set_in_range(parts_.deterministic, deterministic, 1, "Deterministic");
  return *this;
}

OpTilingContextBuilder& OpTilingContextBuilder::DeterministicLevel(int32_t deterministic_level) {
  set_in_range(parts_.deterministic_level, deterministic_level, 3, "DeterministicLevel");
  return *this;
}

ContextHolder<TilingContext> OpTilingContextBuilder::Build() {
  if (!is_runtime_ && (!is_complete(node_) || !is_given(parts_.compile_info, "CompileInfo"))) return {};
  if (!is_given(parts_.platform_info, "PlatformInfo")) return {};
  TilingParts parts = parts_;
  std::shared_ptr<void> data = owned_data_;
  if (data_capacity_) {
    data = std::shared_ptr<uint8_t[]>(gert::TilingData::CreateCap(*data_capacity_));
    parts.tiling_data = static_cast<gert::TilingData*>(data.get());
  }
  return ContextHolder(std::make_unique<TilingContext>(node_, inputs_, outputs_, parts), std::move(data));
}

ContextHolder<InferShapeContext> OpInferShapeContextBuilder::Build() {
  if (!is_complete(node_)) return {};
  return ContextHolder(std::make_unique<InferShapeContext>(node_, inputs_));
}

ContextHolder<InferDataTypeContext> OpInferDataTypeContextBuilder::Build() {
  if (!is_complete(node_)) return {};
  return ContextHolder(std::make_unique<InferDataTypeContext>(node_));
}

}  // namespace gert
