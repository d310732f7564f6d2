// What an operator's InferShape function reads its inputs' origin shapes from and writes its outputs' to.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public InputTensorContext {
 public:
  InferShapeContext(ComputeNodeInfo node, std::vector<Tensor*> inputs)
      : InputTensorContext(std::move(node), std::move(inputs)), outputs_(GetComputeNodeOutputNum()) {}

  const Shape* GetInputShape(size_t index) const { return shape_of(GetInputTensor(index)); }
  const Shape* GetRequiredInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const Shape* GetOptionalInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const Shape* GetDynamicInputShape(size_t ir_index, size_t relative_index) const {
    return shape_of(GetDynamicInputTensor(ir_index, relative_index));
  }
  Shape* GetOutputShape(size_t index) { return index < outputs_.size() ? &outputs_[index] : nullptr; }

 private:
  static const Shape* shape_of(const Tensor* tensor) { return tensor != nullptr ? &tensor->GetOriginShape() : nullptr; }

  std::vector<Shape> outputs_;
};

}  // namespace gert
