// Declared so that the helpers of a repository's tests compile. Shapes here are never ranges, so Build logs an error
// and throws.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/infer_shape_range_context.h"
#include "toolchain/slog.h"

namespace gert {

class OpInferShapeRangeContextBuilder : public OpContextBuilderBase<OpInferShapeRangeContextBuilder> {
 public:
  OpInferShapeRangeContextBuilder& InputTensorsRange(const std::vector<TensorRange*>&) { return *this; }
  using OpContextBuilderBase::OutputTensorDesc;

  ContextHolder<InferShapeRangeContext> Build() {
    tilingcalc::slog::fail_as_only_declared("gert::OpInferShapeRangeContextBuilder::Build");
  }
};

}  // namespace gert
