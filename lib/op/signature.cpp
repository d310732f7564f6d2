#include "tilingcalc/op/signature.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graph/utils/type_utils.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Params = std::deque<ops::OpParamDef>;

// Definitions written before the 950 had its name call it this.
bool is_name_of(const std::string& soc, const Profile& chip) {
  return same_name(same_name(soc, "ascend910_95") ? "ascend950" : soc, chip.family) || same_name(soc, chip.name);
}

std::vector<ops::ParamSpec> specs_of(const Params& common, const Params& on_chip) {
  std::vector<ops::ParamSpec> specs;
  for (const ops::OpParamDef& param : common) {
    ops::ParamSpec& spec = specs.emplace_back(param.spec());
    for (const ops::OpParamDef& other : on_chip) {
      if (other.spec().name != spec.name) continue;
      if (other.spec().value_depend != ops::IGNORE) spec.value_depend = other.spec().value_depend;
      if (other.spec().dtypes.empty()) continue;
      spec.dtypes = other.spec().dtypes;
      spec.dtypes_in_step = other.spec().dtypes_in_step;
    }
  }
  return specs;
}

std::string names_of(const std::vector<ge::DataType>& types) {
  std::vector<std::string> names;
  for (const ge::DataType type : types) {
    const std::optional<Dtype> dtype = dtype_numbered(type);
    const std::string name = dtype ? std::string(name_of(*dtype)) : ge::TypeUtils::DataTypeToSerialString(type);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return join_or(names);
}

}  // namespace

Signature signature_of(const ops::OpDef& definition, const Profile& chip) {
  const auto& configs = definition.declared_ai_core().configs();
  const auto found = std::ranges::find_if(configs, [&](const auto& config) { return is_name_of(config.first, chip); });
  const ops::OpAICoreConfig config = found != configs.end() ? found->second : ops::OpAICoreConfig();
  return {specs_of(definition.declared_inputs(), config.declared_inputs()),
          specs_of(definition.declared_outputs(), config.declared_outputs()),
          configs.empty() || found != configs.end()};
}

size_t type_column(const Signature& signature, const OpDescription& op) {
  std::vector<bool> fits;
  std::vector<std::string> given;
  const auto narrow_by = [&](const ops::ParamSpec& spec, const TensorDescription& tensor) {
    const auto type = static_cast<ge::DataType>(tensor.dtype);
    if (!spec.dtypes.empty() && std::ranges::count(spec.dtypes, type) == 0) {
      throw InputError(fmt::format("{} of {} is {}, but must be {}", in_quotes(spec.name), op.type,
                                   name_of(tensor.dtype), names_of(spec.dtypes)));
    }
    if (!spec.dtypes_in_step || spec.dtypes.size() < 2) return;
    if (fits.empty()) fits.assign(spec.dtypes.size(), true);
    if (fits.size() != spec.dtypes.size()) return;
    for (size_t column = 0; column < fits.size(); ++column) fits[column] = fits[column] && spec.dtypes[column] == type;
    given.push_back(fmt::format("{} {}", printable(spec.name), name_of(tensor.dtype)));
  };
  for (const auto& [specs, ports] : {std::pair{&signature.inputs, &op.inputs}, {&signature.outputs, &op.outputs}}) {
    for (size_t i = 0; i < std::min(specs->size(), ports->size()); ++i) {
      for (const TensorDescription& tensor : (*ports)[i]) narrow_by((*specs)[i], tensor);
    }
  }
  const auto first = std::find(fits.begin(), fits.end(), true);
  if (!fits.empty() && first == fits.end()) {
    throw InputError(fmt::format("the definition of {} does not list these types together: {}", op.type, join(given)));
  }
  return first - fits.begin();
}

}  // namespace tilingcalc
