// Builds the context for a TilingParse function. Pointers are borrowed.
#pragma once

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/tiling_parse_context.h"

namespace gert {

class OpTilingParseContextBuilder : public OpContextBuilderBase<OpTilingParseContextBuilder> {
 public:
  OpTilingParseContextBuilder() = default;
  ~OpTilingParseContextBuilder() override = default;

  using OpContextBuilderBase::InputTensorDesc;
  using OpContextBuilderBase::OutputTensorDesc;

  OpTilingParseContextBuilder& CompiledJson(const ge::char_t* json) { return borrow(compiled_json_, json); }
  OpTilingParseContextBuilder& CompiledInfo(const void* compile_info) { return borrow(compile_info_, compile_info); }
  OpTilingParseContextBuilder& PlatformInfo(const void* platform_info) { return borrow(platform_info_, platform_info); }

  // Logs, and gives an empty holder, when a name, the ports, the platform or the JSON is missing.
  ContextHolder<TilingParseContext> Build();

 private:
  const ge::char_t* compiled_json_ = nullptr;
  void* compile_info_ = nullptr;
  fe::PlatFormInfos* platform_info_ = nullptr;
};

}  // namespace gert
