// Builds the context for an InferDataType function.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/infer_datatype_context.h"

namespace gert {

class OpInferDataTypeContextBuilder : public OpContextBuilderBase<OpInferDataTypeContextBuilder> {
 public:
  using OpContextBuilderBase::InputTensorDesc;
  OpInferDataTypeContextBuilder& OutputTensorDesc(size_t index, ge::Format origin_format, ge::Format storage_format,
                                                  const ExpandDimsType& expand_dims_type = {}) {
    return OpContextBuilderBase::OutputTensorDesc(index, ge::DT_UNDEFINED, origin_format, storage_format,
                                                  expand_dims_type);
  }

  // Logs, and gives an empty holder, when a name or the ports are missing.
  ContextHolder<InferDataTypeContext> Build();
};

}  // namespace gert
