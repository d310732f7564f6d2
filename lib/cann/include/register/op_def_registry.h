// OP_ADD: registers a definition with its tiling and infer functions. The vendor builds a source three times for
// that; here one build does it all, and a TilingParse from IMPL_OP_OPTILING is kept.
#pragma once

#include "base/standard_headers.h"
#include "graph/tensor.h"
#include "graph/utils/type_utils.h"
#include "register/op_def.h"
#include "securec.h"

namespace ops {

// tilingcalc's own.
inline bool register_definition(const char* type, std::shared_ptr<const OpDef> definition,
                                const char* file = __builtin_FILE()) {
  gert::OpImplRegisterV2 entry(type);
  entry.Tiling(definition->declared_ai_core().GetTiling(), entry.impl().max_tiling_data_size, file)
      .InferShape(definition->GetInferShape())
      .InferDataType(definition->GetInferDataType());
  // The vendor's OP_ADD registers one that does nothing.
  if (!entry.impl().own_parse) entry.impl().tiling_parse = [](gert::KernelContext*) { return ge::GRAPH_SUCCESS; };
  entry.impl().definition = std::move(definition);
  return true;
}

}  // namespace ops

#define OP_ADD(opType, ...)                                         \
  [[maybe_unused]] static const bool TILINGCALC_UNIQUE(op_added_) = \
      ::ops::register_definition(#opType, std::make_shared<opType>(#opType))
