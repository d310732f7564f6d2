#include "tilingcalc/cann/registry.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace tilingcalc {
namespace {

using Register = gert::OpImplRegisterV2;

struct Registry {
  std::mutex mutex;
  std::map<std::string, gert::OpImpl, std::less<>> impls;
  // What find_op_functions has handed out.
  std::map<std::string, Register::OpImplFunctionsV2> functions;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

gert::OpImpl& entry_for(const char* type) {
  const std::scoped_lock lock(registry().mutex);
  return registry().impls[type != nullptr ? type : ""];
}

Register::KernelFunc plain_tiling_parse(const gert::OpImpl& impl) {
  if (const auto* function = impl.tiling_parse.target<Register::KernelFunc>()) return *function;
  // The vendor's registry casts too. Both kinds of context have one address.
  if (const auto* function = impl.tiling_parse.target<Register::TilingParseFunc>()) {
    return reinterpret_cast<Register::KernelFunc>(*function);
  }
  // The vendor's OP_ADD registers one that does nothing.
  if (impl.definition && impl.tiling != nullptr) return [](gert::KernelContext*) { return ge::GRAPH_SUCCESS; };
  return nullptr;
}

}  // namespace

const gert::OpImpl* find_op_impl(std::string_view type) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().impls.find(type);
  return found != registry().impls.end() ? &found->second : nullptr;
}

const Register::OpImplFunctionsV2* find_op_functions(std::string_view type) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().impls.find(type);
  if (found == registry().impls.end()) return nullptr;
  const gert::OpImpl& entry = found->second;
  Register::OpImplFunctionsV2& functions = registry().functions[found->first];
  // Another thread may be reading what an earlier call returned, so nothing is written that has not changed.
  const auto update = [](auto& slot, auto function) {
    if (slot != function) slot = function;
  };
  update(functions.tiling, entry.tiling);
  update(functions.tiling_parse, plain_tiling_parse(entry));
  update(functions.infer_shape, entry.infer_shape);
  update(functions.infer_datatype, entry.infer_datatype);
  update(functions.gen_simplifiedkey, entry.gen_simplified_key);
  return &functions;
}

std::vector<std::string> files_registering_tiling(std::string_view type) {
  const std::scoped_lock lock(registry().mutex);
  const auto found = registry().impls.find(type);
  return found != registry().impls.end() ? found->second.tiling_files : std::vector<std::string>();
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
