#include <dlfcn.h>

#include "base/registry/op_impl_space_registry_v2.h"
#include "tilingcalc/cann/library.hpp"
#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/core/error.hpp"
#include "toolchain/slog.h"

namespace gert {

const OpImplKernelRegistry::OpImplFunctionsV2* OpImplSpaceRegistryV2::GetOpImpl(const ge::char_t* op_type) const {
  return op_type != nullptr ? tilingcalc::find_op_functions(op_type) : nullptr;
}

ge::graphStatus OpImplSpaceRegistryV2::AddSoToRegistry(const OppSoDesc& so_desc) {
  try {
    for (const ge::AscendString& name : so_desc.GetSoPaths()) {
      // Without a slash, dlopen would search the system's folders instead of opening the file that was checked.
      const std::string path = (name.Find("/") == std::string::npos ? "./" : "") + std::string(name.GetString());
      tilingcalc::expect_our_library(path);
      if (dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr) throw tilingcalc::InputError(dlerror());
    }
  } catch (const tilingcalc::InputError& error) {
    tilingcalc::slog::print(DLOG_ERROR, "AddSoToRegistry", "%s", error.what());
    return ge::GRAPH_FAILED;
  }
  return ge::GRAPH_SUCCESS;
}

DefaultOpImplSpaceRegistryV2& DefaultOpImplSpaceRegistryV2::GetInstance() {
  static DefaultOpImplSpaceRegistryV2 instance;
  return instance;
}

}  // namespace gert
