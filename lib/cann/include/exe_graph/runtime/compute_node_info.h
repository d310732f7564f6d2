// What is known of a node before its shapes are: names, ports, tensor descriptions and attributes.
//
// The IR index is a port's position in the operator's declaration. The instance index is a tensor's position in the
// flat list of all ports' tensors.
#pragma once

#include <string>
#include <vector>

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tensor.h"

namespace gert {

// The instances of one port.
class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo() = default;
  AnchorInstanceInfo(size_t instance_start, size_t instantiation_num)
      : start_(instance_start), num_(instantiation_num) {}

  size_t GetInstanceStart() const { return start_; }
  size_t GetInstanceNum() const { return num_; }

 private:
  size_t start_ = 0;
  size_t num_ = 0;
};

class CompileTimeTensorDesc : public TypedFormat {
 public:
  using TypedFormat::TypedFormat;

  bool IsExist() const { return exists_; }
  void SetExist(bool exist) { exists_ = exist; }

 private:
  bool exists_ = true;
};

// A node's inputs, or its outputs. This class is tilingcalc's own.
class NodePorts {
 public:
  static constexpr size_t kNoInstance = SIZE_MAX;

  void declare(const std::vector<uint32_t>& instances_per_port);
  // Copies types and formats. A null tensor leaves its slot empty, and its port absent if it has no other.
  void describe(const std::vector<Tensor*>& tensors);
  // An index out of range is logged, and the description dropped.
  void describe(size_t index, const CompileTimeTensorDesc& desc);

  size_t port_count() const { return ports_.size(); }
  size_t instance_count() const { return descs_.size(); }
  const AnchorInstanceInfo* port(size_t ir_index) const {
    return ir_index < ports_.size() ? &ports_[ir_index] : nullptr;
  }
  const CompileTimeTensorDesc* desc(size_t index) const { return index < descs_.size() ? &descs_[index] : nullptr; }
  CompileTimeTensorDesc* desc(size_t index) { return index < descs_.size() ? &descs_[index] : nullptr; }

  size_t instance(size_t ir_index, size_t relative_index) const {
    const AnchorInstanceInfo* info = port(ir_index);
    const bool exists = info != nullptr && relative_index < info->GetInstanceNum();
    return exists ? info->GetInstanceStart() + relative_index : kNoInstance;
  }

 private:
  std::vector<AnchorInstanceInfo> ports_;
  std::vector<CompileTimeTensorDesc> descs_;
};

class ComputeNodeInfo {
 public:
  const ge::char_t* GetNodeType() const { return type_.c_str(); }
  const ge::char_t* GetNodeName() const { return name_.c_str(); }
  void SetNodeType(const ge::char_t* node_type) { type_ = node_type != nullptr ? node_type : ""; }
  void SetNodeName(const ge::char_t* node_name) { name_ = node_name != nullptr ? node_name : ""; }

  size_t GetIrInputsNum() const { return inputs_.port_count(); }
  size_t GetIrOutputsNum() const { return outputs_.port_count(); }
  size_t GetInputsNum() const { return inputs_.instance_count(); }
  size_t GetOutputsNum() const { return outputs_.instance_count(); }
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir_index) const { return inputs_.port(ir_index); }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir_index) const { return outputs_.port(ir_index); }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return inputs_.desc(index); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return outputs_.desc(index); }
  const RuntimeAttrs* GetAttrs() const { return &attrs_; }
  RuntimeAttrs* MutableAttrs() { return &attrs_; }

  // tilingcalc's own.
  const NodePorts& inputs() const { return inputs_; }
  const NodePorts& outputs() const { return outputs_; }
  NodePorts& inputs() { return inputs_; }
  NodePorts& outputs() { return outputs_; }

 private:
  std::string type_;
  std::string name_;
  NodePorts inputs_;
  NodePorts outputs_;
  RuntimeAttrs attrs_;
};

}  // namespace gert
