// What every context can say of its node. A getter gives null for an index out of range or an absent input.
#pragma once

#include <utility>

#include "exe_graph/runtime/compute_node_info.h"
#include "exe_graph/runtime/kernel_context.h"

namespace gert {

class KernelExtendInfo;

class ExtendedKernelContext : public KernelContext {
 public:
  const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return node_.GetInputTdInfo(index); }
  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return node_.GetOutputTdInfo(index); }
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t ir_index) const { return GetDynamicInputDesc(ir_index, 0); }
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t ir_index) const { return GetDynamicInputDesc(ir_index, 0); }
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t ir_index, size_t relative_index) const {
    return GetInputDesc(node_.inputs().instance(ir_index, relative_index));
  }

  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir_index) const { return node_.inputs().port(ir_index); }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir_index) const { return node_.outputs().port(ir_index); }
  size_t GetComputeNodeInputNum() const { return node_.GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return node_.GetOutputsNum(); }

  const RuntimeAttrs* GetAttrs() const { return node_.GetAttrs(); }
  const ge::char_t* GetNodeType() const { return node_.GetNodeType(); }
  const ge::char_t* GetNodeName() const { return node_.GetNodeName(); }
  const ComputeNodeInfo* GetComputeNodeInfo() const { return &node_; }

  // Only a graph engine sets these.
  const ge::char_t* GetKernelName() const { return nullptr; }
  const ge::char_t* GetKernelType() const { return nullptr; }
  const KernelExtendInfo* GetExtendInfo() const { return nullptr; }

 protected:
  explicit ExtendedKernelContext(ComputeNodeInfo node) : node_(std::move(node)) {}

  ComputeNodeInfo node_;
};

// A context that also has its input tensors, which it borrows. This class is tilingcalc's own.
class InputTensorContext : public ExtendedKernelContext {
 public:
  const Tensor* GetInputTensor(size_t index) const { return index < inputs_.size() ? inputs_[index] : nullptr; }
  const Tensor* GetRequiredInputTensor(size_t ir_index) const { return GetDynamicInputTensor(ir_index, 0); }
  const Tensor* GetOptionalInputTensor(size_t ir_index) const { return GetDynamicInputTensor(ir_index, 0); }
  const Tensor* GetDynamicInputTensor(size_t ir_index, size_t relative_index) const {
    return GetInputTensor(node_.inputs().instance(ir_index, relative_index));
  }

 protected:
  InputTensorContext(ComputeNodeInfo node, std::vector<Tensor*> inputs)
      : ExtendedKernelContext(std::move(node)), inputs_(std::move(inputs)) {
    inputs_.resize(GetComputeNodeInputNum());
  }

 private:
  std::vector<Tensor*> inputs_;
};

}  // namespace gert
