// Builds the context for an InferShape function. The tensors are borrowed.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/infer_shape_context.h"

namespace gert {

class OpInferShapeContextBuilder : public OpContextBuilderBase<OpInferShapeContextBuilder> {
 public:
  // Both come after IONum or IOInstanceNum, and go by instance index.
  OpInferShapeContextBuilder& InputTensors(const std::vector<Tensor*>& inputs);
  OpInferShapeContextBuilder& OutputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin_format,
                                               ge::Format storage_format, const ExpandDimsType& expand_dims_type = {});

  // Logs, and gives an empty holder, when a name or the ports are missing.
  ContextHolder<InferShapeContext> Build();

 private:
  std::vector<Tensor*> inputs_;
};

}  // namespace gert
