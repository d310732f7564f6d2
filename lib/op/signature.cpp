#include "tilingcalc/op/signature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "graph/utils/type_utils.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/bind.hpp"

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
      if (!other.spec().dtypes.entries.empty()) spec.dtypes = other.spec().dtypes;
      if (other.spec().formats.entries.empty()) continue;
      spec.formats = other.spec().formats;
      spec.unknown_shape_formats = other.spec().unknown_shape_formats;
    }
  }
  return specs;
}

std::string names_of(const std::vector<ge::DataType>& types) {
  std::vector<std::string> names;
  for (const ge::DataType type : types) {
    const std::optional<Dtype> dtype = dtype_numbered(type);
    names.push_back(dtype ? std::string(name_of(*dtype)) : ge::TypeUtils::DataTypeToSerialString(type));
  }
  return join_or(names);
}

std::string names_of(const std::vector<ge::Format>& formats) {
  std::vector<std::string> names;
  std::ranges::transform(formats, std::back_inserter(names), ge::GetFormatName);
  return join_or(names);
}

}  // namespace

Signature signature_of(const ops::OpDef& definition, const Profile& chip) {
  const auto& configs = definition.declared_ai_core().configs();
  const auto found = std::ranges::find_if(configs, [&](const auto& config) { return is_name_of(config.first, chip); });
  if (found == configs.end() && !configs.empty()) {
    const auto chips = texts_of(configs, [](const auto& config) { return printable(config.first); });
    throw Unsupported(fmt::format(
        R"(the definition has no AddConfig for {}, so no kernel is built for it; add "{}", or give --soc {})",
        chip.family, lower_case(chip.family), join_or(chips)));
  }
  const ops::OpAICoreConfig config = found != configs.end() ? found->second : ops::OpAICoreConfig();
  Signature signature{specs_of(definition.declared_inputs(), config.declared_inputs()),
                      specs_of(definition.declared_outputs(), config.declared_outputs())};
  // Such a function chooses the formats for each call, whatever the lists say.
  if (definition.declared_ai_core().GetOpSelectFormat() == nullptr) return signature;
  for (std::vector<ops::ParamSpec>* specs : {&signature.inputs, &signature.outputs}) {
    for (ops::ParamSpec& spec : *specs) spec.formats = spec.unknown_shape_formats = {};
  }
  return signature;
}

bool is_plain_format(ge::Format format) {
  constexpr std::array kPlain{ge::FORMAT_ND,    ge::FORMAT_NCHW,  ge::FORMAT_NHWC,  ge::FORMAT_HWCN,
                              ge::FORMAT_CHWN,  ge::FORMAT_NCDHW, ge::FORMAT_NDHWC, ge::FORMAT_DHWCN,
                              ge::FORMAT_DHWNC, ge::FORMAT_NCL,   ge::FORMAT_NC,    ge::FORMAT_CN};
  return std::ranges::count(kPlain, format) != 0;
}

Columns::Columns(const Signature& signature, const OpDescription& op) {
  std::vector<std::pair<const ops::ParamSpec*, const TensorDescription*>> tensors;
  for (const auto& [specs, ports] : {std::pair{&signature.inputs, &op.inputs}, {&signature.outputs, &op.outputs}}) {
    for (size_t i = 0; i < std::min(specs->size(), ports->size()); ++i) {
      const ops::ParamSpec& spec = (*specs)[i];
      if (spec.dtypes.in_step) count_ = std::max(count_, spec.dtypes.entries.size());
      if (spec.formats.in_step) count_ = std::max(count_, spec.formats.entries.size());
      for (const TensorDescription& tensor : (*ports)[i]) tensors.emplace_back(&spec, &tensor);
    }
  }
  left_.resize(count_);
  std::iota(left_.begin(), left_.end(), 0);

  const Columns all = *this;
  std::vector<std::string> given;
  for (const auto& [spec, tensor] : tensors) {
    given.push_back(fmt::format("{} {}", printable(spec->name), name_of(tensor->dtype)));
    if (keep_type(*spec, tensor->dtype)) continue;
    if (Columns(all).keep_type(*spec, tensor->dtype)) {
      throw InputError(
          fmt::format("the definition of {} does not list these types together: {}", op.type, join(given)));
    }
    throw InputError(fmt::format("{} of {} is {}, but must be {}", in_quotes(spec->name), op.type,
                                 name_of(tensor->dtype), names_of(all.types_of(*spec))));
  }
  for (const auto& [spec, tensor] : tensors) {
    if (keep_format(*spec, tensor->storage_format)) continue;
    throw Unsupported(fmt::format("{} of {} has the format {}, but {}the definition lists only {}",
                                  in_quotes(spec->name), op.type, ge::GetFormatName(tensor->storage_format),
                                  formats_of(*spec) == all.formats_of(*spec) ? "" : "with these types and formats ",
                                  names_of(formats_of(*spec))));
  }
}

// Adds the entries of a list that stand in the columns that are left. All of them do when the list is not in step.
template <typename T>
std::vector<T> Columns::entries_left(const ops::ParamSpec::List<T>& list, std::vector<T> entries) const {
  for (size_t i = 0; i < list.entries.size(); ++i) {
    const bool is_left = !list.in_step || list.entries.size() != count_ || std::ranges::binary_search(left_, i);
    if (is_left && std::ranges::count(entries, list.entries[i]) == 0) entries.push_back(list.entries[i]);
  }
  return entries;
}

std::vector<ge::DataType> Columns::types_of(const ops::ParamSpec& spec) const { return entries_left(spec.dtypes); }

std::vector<ge::Format> Columns::formats_of(const ops::ParamSpec& spec) const {
  return entries_left(spec.unknown_shape_formats, entries_left(spec.formats));
}

template <typename Suits>
bool Columns::keep(const Suits& suits) {
  std::vector<size_t> kept;
  std::ranges::copy_if(left_, std::back_inserter(kept), [&](size_t column) { return suits(Columns(count_, column)); });
  if (!kept.empty()) left_ = kept;
  return !kept.empty();
}

bool Columns::keep_type(const ops::ParamSpec& spec, Dtype dtype) {
  const auto type = static_cast<ge::DataType>(dtype);
  return spec.dtypes.entries.empty() ||
         keep([&](const Columns& one) { return std::ranges::count(one.types_of(spec), type) != 0; });
}

bool Columns::keep_format(const ops::ParamSpec& spec, ge::Format format) {
  const auto takes = [&](ge::Format listed) {
    return listed == ge::GetPrimaryFormat(format) || listed == ge::FORMAT_ALL ||
           (listed == ge::FORMAT_ND && is_plain_format(format));
  };
  return spec.formats.entries.empty() ||
         keep([&](const Columns& one) { return std::ranges::any_of(one.formats_of(spec), takes); });
}

}  // namespace tilingcalc
