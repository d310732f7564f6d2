#include "tilingcalc/cann/registry.hpp"

#include <algorithm>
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

std::vector<std::string> files_registering_tiling(std::string_view type) {
  const gert::OpImpl* impl = find_op_impl(type);
  return impl != nullptr ? impl->tiling_files : std::vector<std::string>();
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

namespace gert {

OpImplRegisterV2::OpImplRegisterV2(const ge::char_t* op_type) : impl_(&tilingcalc::entry_for(op_type)) {}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc tiling_func, size_t max_tiling_data_size,
                                           const char* file) {
  if (tiling_func == nullptr) return *this;
  std::vector<std::string>& files = impl_->tiling_files;
  const bool is_another = files.empty() || tiling_func != impl_->tiling;
  if (is_another && std::ranges::count(files, file) == 0) files.emplace_back(file);
  impl_->max_tiling_data_size = max_tiling_data_size;
  impl_->tiling = tiling_func;
  return *this;
}

}  // namespace gert
