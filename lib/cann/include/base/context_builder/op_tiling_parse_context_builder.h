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

  OpTilingParseContextBuilder& CompiledJson(const ge::char_t* compiled_json) {
    compiled_json_ = compiled_json;
    return *this;
  }
  OpTilingParseContextBuilder& CompiledInfo(const void* compile_info) {
    compile_info_ = const_cast<void*>(compile_info);
    return *this;
  }
  OpTilingParseContextBuilder& PlatformInfo(const void* platform_info) {
    platform_info_ = static_cast<fe::PlatFormInfos*>(const_cast<void*>(platform_info));
    return *this;
  }

  // Logs, and gives an empty holder, when a name, the ports, the platform or the JSON is missing.
  ContextHolder<TilingParseContext> Build();

 private:
  const ge::char_t* compiled_json_ = nullptr;
  void* compile_info_ = nullptr;
  fe::PlatFormInfos* platform_info_ = nullptr;
};

}  // namespace gert
