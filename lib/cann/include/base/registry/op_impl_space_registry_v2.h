// Where a unit test fetches an operator's functions. Every registry here sees all that the process has registered.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "register/op_impl_registry.h"

namespace gert {

// Shared libraries of operators, and a name for the lot.
class OppSoDesc {
 public:
  OppSoDesc(std::vector<ge::AscendString> so_paths, ge::AscendString package_name)
      : so_paths_(std::move(so_paths)), package_name_(std::move(package_name)) {}

  std::vector<ge::AscendString> GetSoPaths() const { return so_paths_; }
  ge::AscendString GetPackageName() const { return package_name_; }

 private:
  std::vector<ge::AscendString> so_paths_;
  ge::AscendString package_name_;
};

class OpImplSpaceRegistryV2 {
 public:
  // Null for a type that nothing was registered for. The pointer stays valid.
  const OpImplKernelRegistry::OpImplFunctionsV2* GetOpImpl(const ge::char_t* op_type) const;
  // Loads the libraries, which must have been built against these headers. A failure is logged.
  ge::graphStatus AddSoToRegistry(const OppSoDesc& so_desc);
};

class DefaultOpImplSpaceRegistryV2 {
 public:
  static DefaultOpImplSpaceRegistryV2& GetInstance();

  // There is one from the start, so operators that are linked in need no set-up.
  std::shared_ptr<OpImplSpaceRegistryV2> GetSpaceRegistry() const { return registry_; }
  ge::graphStatus SetSpaceRegistry(std::shared_ptr<OpImplSpaceRegistryV2> registry) {
    registry_ = std::move(registry);
    return ge::GRAPH_SUCCESS;
  }

 private:
  std::shared_ptr<OpImplSpaceRegistryV2> registry_ = std::make_shared<OpImplSpaceRegistryV2>();
};

}  // namespace gert
