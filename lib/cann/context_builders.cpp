#include <fmt/core.h>

#include "base/context_builder/op_infer_datatype_context_builder.h"
#include "base/context_builder/op_infer_shape_context_builder.h"
#include "base/context_builder/op_tiling_context_builder.h"
#include "base/context_builder/op_tiling_parse_context_builder.h"
#include "tilingcalc/cann/log.hpp"

namespace gert {
namespace {

using tilingcalc::LogLevel;

bool is_given(const void* part, const char* name) {
  if (part == nullptr) tilingcalc::log(LogLevel::error, fmt::format("Build: {} was not given", name));
  return part != nullptr;
}

bool is_complete(const ComputeNodeInfo& node) {
  const char* missing = *node.GetNodeType() == '\0'   ? "an op type"
                        : *node.GetNodeName() == '\0' ? "an op name"
                        : node.GetIrInputsNum() == 0  ? "an input"
                        : node.GetIrOutputsNum() == 0 ? "an output"
                                                      : nullptr;
  if (missing != nullptr) tilingcalc::log(LogLevel::error, fmt::format("Build: a context needs {}", missing));
  return missing == nullptr;
}

template <typename Builder>
Builder& with_desc(Builder& builder, NodePorts& ports, size_t index, const CompileTimeTensorDesc& desc) {
  if (CompileTimeTensorDesc* stored = ports.desc(index)) {
    *stored = desc;
  } else {
    tilingcalc::log(LogLevel::error, fmt::format("tensor description {} is dropped: there are {} tensors", index,
                                                 ports.instance_count()));
  }
  return builder;
}

template <typename Builder>
Builder& with_tensors(Builder& builder, NodePorts& ports, std::vector<Tensor*>& tensors,
                      const std::vector<Tensor*>& more) {
  tensors.insert(tensors.end(), more.begin(), more.end());
  ports.describe(tensors);
  return builder;
}

void set_in_range(int32_t& setting, int32_t value, int32_t most, const char* name) {
  if (value >= 0 && value <= most) {
    setting = value;
  } else {
    tilingcalc::log(LogLevel::error, fmt::format("{} takes 0 to {}; {} is ignored", name, most, value));
  }
}

}  // namespace

void DeclareSinglePorts(ComputeNodeInfo& node, size_t inputs, size_t outputs) {
  if (node.GetIrInputsNum() > 0 || node.GetIrOutputsNum() > 0) {
    tilingcalc::log(LogLevel::warning, "IONum is ignored: the inputs and outputs were already set");
    return;
  }
  node.inputs().declare(std::vector<uint32_t>(inputs, 1));
  node.outputs().declare(std::vector<uint32_t>(outputs, 1));
}

OpTilingParseContextBuilder& OpTilingParseContextBuilder::InputTensorDesc(size_t index, ge::DataType dtype,
                                                                          ge::Format origin_format,
                                                                          ge::Format storage_format,
                                                                          const ExpandDimsType& expand_dims_type) {
  return with_desc(*this, node_.inputs(), index, {dtype, {origin_format, storage_format, expand_dims_type}});
}

OpTilingParseContextBuilder& OpTilingParseContextBuilder::OutputTensorDesc(size_t index, ge::DataType dtype,
                                                                           ge::Format origin_format,
                                                                           ge::Format storage_format,
                                                                           const ExpandDimsType& expand_dims_type) {
  return with_desc(*this, node_.outputs(), index, {dtype, {origin_format, storage_format, expand_dims_type}});
}

ContextHolder<TilingParseContext> OpTilingParseContextBuilder::Build() {
  if (!is_runtime_ && !is_complete(node_)) return {};
  if (!is_given(platform_info_, "PlatformInfo") || !is_given(compiled_json_, "CompiledJson")) return {};
  return ContextHolder(std::make_unique<TilingParseContext>(node_, compiled_json_, platform_info_, compile_info_));
}

OpTilingContextBuilder& OpTilingContextBuilder::InputTensors(const std::vector<Tensor*>& inputs) {
  return with_tensors(*this, node_.inputs(), inputs_, inputs);
}

OpTilingContextBuilder& OpTilingContextBuilder::OutputTensors(const std::vector<Tensor*>& outputs) {
  return with_tensors(*this, node_.outputs(), outputs_, outputs);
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

OpInferShapeContextBuilder& OpInferShapeContextBuilder::InputTensors(const std::vector<Tensor*>& inputs) {
  return with_tensors(*this, node_.inputs(), inputs_, inputs);
}

OpInferShapeContextBuilder& OpInferShapeContextBuilder::OutputTensorDesc(size_t index, ge::DataType dtype,
                                                                         ge::Format origin_format,
                                                                         ge::Format storage_format,
                                                                         const ExpandDimsType& expand_dims_type) {
  return with_desc(*this, node_.outputs(), index, {dtype, {origin_format, storage_format, expand_dims_type}});
}

ContextHolder<InferShapeContext> OpInferShapeContextBuilder::Build() {
  if (!is_complete(node_)) return {};
  return ContextHolder(std::make_unique<InferShapeContext>(node_, inputs_));
}

OpInferDataTypeContextBuilder& OpInferDataTypeContextBuilder::InputTensorDesc(size_t index, ge::DataType dtype,
                                                                              ge::Format origin_format,
                                                                              ge::Format storage_format,
                                                                              const ExpandDimsType& expand_dims_type) {
  return with_desc(*this, node_.inputs(), index, {dtype, {origin_format, storage_format, expand_dims_type}});
}

OpInferDataTypeContextBuilder& OpInferDataTypeContextBuilder::OutputTensorDesc(size_t index, ge::Format origin_format,
                                                                               ge::Format storage_format,
                                                                               const ExpandDimsType& expand_dims_type) {
  return with_desc(*this, node_.outputs(), index,
                   {ge::DT_UNDEFINED, {origin_format, storage_format, expand_dims_type}});
}

ContextHolder<InferDataTypeContext> OpInferDataTypeContextBuilder::Build() {
  if (!is_complete(node_)) return {};
  return ContextHolder(std::make_unique<InferDataTypeContext>(node_));
}

}  // namespace gert
