// Builds the context for an InferDataType function.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/infer_datatype_context.h"

namespace gert {

class OpInferDataTypeContextBuilder : public OpContextBuilderBase<OpInferDataTypeContextBuilder> {
 public:
  // Both come after IONum or IOInstanceNum, and go by instance index.
  OpInferDataTypeContextBuilder& InputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin_format,
                                                 ge::Format storage_format,
                                                 const ExpandDimsType& expand_dims_type = {});
  OpInferDataTypeContextBuilder& OutputTensorDesc(size_t index, ge::Format origin_format, ge::Format storage_format,
                                                  const ExpandDimsType& expand_dims_type = {});

  // Logs, and gives an empty holder, when a name or the ports are missing.
  ContextHolder<InferDataTypeContext> Build();
};

}  // namespace gert
