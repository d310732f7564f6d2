#include "tilingcalc/cann/registry.hpp"

#include <map>
#include <mutex>

namespace tilingcalc {
namespace {

struct Registry {
  std::mutex mutex;
  std::map<std::string, gert::OpImpl, std::less<>> impls;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

gert::OpImpl& entry_for(const char* type) {
  const std::scoped_lock lock(registry().mutex);
  return registry().impls[type != nullptr ? type : ""];
}

}  // namespace

const gert::OpImpl* find_op_impl(std::string_view type) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().impls.find(type);
  return found != registry().impls.end() ? &found->second : nullptr;
}

std::vector<std::string> tileable_op_types() {
  const std::scoped_lock lock(registry().mutex);
  std::vector<std::string> types;
  for (const auto& [type, impl] : registry().impls) {
    if (impl.tiling != nullptr) types.push_back(type);
  }
  return types;
}

std::string status_name(ge::graphStatus status) {
#define X(name, number) \
  if (status == ge::name) return #name;
  TILINGCALC_GRAPH_STATUSES(X)
#undef X
  return std::to_string(status);
}

}  // namespace tilingcalc

gert::OpImplRegisterV2::OpImplRegisterV2(const ge::char_t* op_type) : impl_(&tilingcalc::entry_for(op_type)) {}
