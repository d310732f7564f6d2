// Builds the context for an InferShape function. The tensors are borrowed.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/infer_shape_context.h"

namespace gert {

class OpInferShapeContextBuilder : public OpContextBuilderBase<OpInferShapeContextBuilder> {
 public:
  using OpContextBuilderBase::InputTensors;
  using OpContextBuilderBase::OutputTensorDesc;

  // Logs, and gives an empty holder, when a name or the ports are missing.
  ContextHolder<InferShapeContext> Build();
};

}  // namespace gert
