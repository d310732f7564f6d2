// What an operator's InferDataType function reads its inputs' types from and writes its outputs' to.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  explicit InferDataTypeContext(ComputeNodeInfo node) : ExtendedKernelContext(std::move(node)) {}

  // Each is DT_UNDEFINED for a tensor that is not there.
  ge::DataType GetInputDataType(size_t index) const { return type_of(GetInputDesc(index)); }
  ge::DataType GetRequiredInputDataType(size_t ir_index) const { return GetDynamicInputDataType(ir_index, 0); }
  ge::DataType GetOptionalInputDataType(size_t ir_index) const { return GetDynamicInputDataType(ir_index, 0); }
  ge::DataType GetDynamicInputDataType(size_t ir_index, size_t relative_index) const {
    return type_of(GetDynamicInputDesc(ir_index, relative_index));
  }
  ge::DataType GetOutputDataType(size_t index) const { return type_of(GetOutputDesc(index)); }

  ge::graphStatus SetOutputDataType(size_t index, ge::DataType datatype) {
    CompileTimeTensorDesc* desc = node_.outputs().desc(index);
    if (desc == nullptr) return ge::GRAPH_FAILED;
    desc->SetDataType(datatype);
    return ge::GRAPH_SUCCESS;
  }

 private:
  static ge::DataType type_of(const CompileTimeTensorDesc* desc) {
    return desc != nullptr && desc->IsExist() ? desc->GetDataType() : ge::DT_UNDEFINED;
  }
};

}  // namespace gert
