// What an operator's TilingParse function is given: the compiled JSON and the platform, and a compile info to fill.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "platform/platform_infos_def.h"

namespace gert {

class TilingParseContext : public ExtendedKernelContext {
 public:
  // Code that must also build with CANN makes one with OpTilingParseContextBuilder. The pointers are borrowed.
  TilingParseContext(ComputeNodeInfo node, const ge::char_t* compiled_json, fe::PlatFormInfos* platform_info,
                     void* compile_info)
      : ExtendedKernelContext(std::move(node)),
        compiled_json_(compiled_json),
        platform_info_(platform_info),
        compile_info_(compile_info) {}

  const ge::char_t* GetCompiledJson() const { return compiled_json_; }
  fe::PlatFormInfos* GetPlatformInfo() const { return platform_info_; }
  template <typename T>
  T* GetCompiledInfo() const {
    return static_cast<T*>(compile_info_);
  }

 private:
  const ge::char_t* compiled_json_;
  fe::PlatFormInfos* platform_info_;
  void* compile_info_;
};

}  // namespace gert
