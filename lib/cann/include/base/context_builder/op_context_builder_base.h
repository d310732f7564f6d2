// What every builder is told: the operator's names, ports and attributes.
#pragma once

#include <string>
#include <vector>

#include "base/context_builder/context_holder.h"
#include "exe_graph/runtime/compute_node_info.h"
#include "graph/ascend_string.h"

namespace gert {

// What IONum does.
void DeclareSinglePorts(ComputeNodeInfo& node, size_t inputs, size_t outputs);

template <typename Derived>
class OpContextBuilderBase {
 public:
  OpContextBuilderBase(const OpContextBuilderBase&) = delete;
  OpContextBuilderBase& operator=(const OpContextBuilderBase&) = delete;
  virtual ~OpContextBuilderBase() = default;

  Derived& OpType(const ge::AscendString& op_type) {
    node_.SetNodeType(op_type.GetString());
    return self();
  }
  Derived& OpName(const ge::AscendString& op_name) {
    node_.SetNodeName(op_name.GetString());
    return self();
  }

  // One tensor for each port. Ignored once ports are set.
  Derived& IONum(size_t input_ir_num, size_t output_ir_num) {
    DeclareSinglePorts(node_, input_ir_num, output_ir_num);
    return self();
  }
  // The number of tensors of each port; 0 for an absent one, which takes no slot.
  Derived& IOInstanceNum(const std::vector<uint32_t>& input_instance_num,
                         const std::vector<uint32_t>& output_instance_num) {
    node_.inputs().declare(input_instance_num);
    node_.outputs().declare(output_instance_num);
    return self();
  }

  // The overloads are the vendor's, so a bare string literal is a bool here too.
  Derived& AppendAttr(bool attr) { return append(attr); }
  Derived& AppendAttr(int64_t attr) { return append(attr); }
  Derived& AppendAttr(float attr) { return append(attr); }
  Derived& AppendAttr(const ge::AscendString& attr) { return append(std::string(attr.GetString())); }
  Derived& AppendAttr(const std::vector<bool>& attr) { return append(attr); }
  Derived& AppendAttr(const std::vector<int64_t>& attr) { return append(attr); }
  Derived& AppendAttr(const std::vector<float>& attr) { return append(attr); }
  Derived& AppendAttr(const std::vector<std::vector<int64_t>>& attr) { return append(attr); }
  Derived& AppendAttr(const std::vector<ge::AscendString>& attr) {
    std::vector<std::string> texts;
    texts.reserve(attr.size());
    for (const ge::AscendString& text : attr) texts.emplace_back(text.GetString());
    return append(texts);
  }

  // By instance index, once the ports are set. An index out of range gives a spare, which is never read.
  ge::DataType& MutableInputDataType(size_t index) { return desc(node_.inputs(), index).data_type(); }
  ge::Format& MutableInputOriginalFormat(size_t index) { return input_format(index).origin_format(); }
  ge::Format& MutableInputStorageFormat(size_t index) { return input_format(index).storage_format(); }
  ExpandDimsType& MutableInputExpandDimsType(size_t index) { return input_format(index).MutableExpandDimsType(); }
  ge::DataType& MutableOutputDataType(size_t index) { return desc(node_.outputs(), index).data_type(); }
  ge::Format& MutableOutputOriginalFormat(size_t index) { return output_format(index).origin_format(); }
  ge::Format& MutableOutputStorageFormat(size_t index) { return output_format(index).storage_format(); }
  ExpandDimsType& MutableOutputExpandDimsType(size_t index) { return output_format(index).MutableExpandDimsType(); }

  // tilingcalc's own: takes a whole node and builds as the vendor's single-operator runtime does, which needs neither
  // ports nor compile info.
  Derived& runtime_node(ComputeNodeInfo node) {
    node_ = std::move(node);
    is_runtime_ = true;
    return self();
  }

 protected:
  OpContextBuilderBase() = default;

  // Each builder offers those that the vendor's does. They come after IONum or IOInstanceNum, and go by instance index.
  Derived& InputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin_format, ge::Format storage_format,
                           const ExpandDimsType& expand_dims_type = {}) {
    node_.inputs().describe(index, {dtype, {origin_format, storage_format, expand_dims_type}});
    return self();
  }
  Derived& OutputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin_format, ge::Format storage_format,
                            const ExpandDimsType& expand_dims_type = {}) {
    node_.outputs().describe(index, {dtype, {origin_format, storage_format, expand_dims_type}});
    return self();
  }
  // A second call appends. A null entry is an absent tensor that keeps its slot.
  Derived& InputTensors(const std::vector<Tensor*>& inputs) { return add_tensors(node_.inputs(), inputs_, inputs); }
  Derived& OutputTensors(const std::vector<Tensor*>& outputs) {
    return add_tensors(node_.outputs(), outputs_, outputs);
  }

  // The vendor's builders take these pointers as const and untyped.
  template <typename T>
  Derived& borrow(T*& part, const void* given) {
    part = static_cast<T*>(const_cast<void*>(given));
    return self();
  }

  ComputeNodeInfo node_;
  std::vector<Tensor*> inputs_, outputs_;
  bool is_runtime_ = false;

 private:
  Derived& self() { return static_cast<Derived&>(*this); }

  template <typename T>
  Derived& append(const T& attr) {
    node_.MutableAttrs()->append(attr);
    return self();
  }

  Derived& add_tensors(NodePorts& ports, std::vector<Tensor*>& tensors, const std::vector<Tensor*>& more) {
    tensors.insert(tensors.end(), more.begin(), more.end());
    ports.describe(tensors);
    return self();
  }

  CompileTimeTensorDesc& desc(NodePorts& ports, size_t index) {
    CompileTimeTensorDesc* stored = ports.desc(index);
    return stored != nullptr ? *stored : spare_;
  }
  StorageFormat& input_format(size_t index) { return desc(node_.inputs(), index).MutableFormat(); }
  StorageFormat& output_format(size_t index) { return desc(node_.outputs(), index).MutableFormat(); }

  CompileTimeTensorDesc spare_;
};

}  // namespace gert
