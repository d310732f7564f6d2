#include <algorithm>

#include "shared_options.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"

namespace tilingcalc {
namespace {

template <typename Enum>
Options named_option(const char* flag, const char* help, std::span<const std::string_view> listed,
                     std::optional<Enum>& value) {
  const std::vector<std::string> names(listed.begin(), listed.end());
  const auto take = [names, &value](const std::string& text) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) { return same_name(name, text); });
    if (found == names.end()) throw InputError(in_quotes(text) + " is not tiled; use " + join_or(names));
    value = static_cast<Enum>(found - names.begin());
  };
  return option(flag, "NAME", help, take, kModelGroup, names);
}

}  // namespace

Options model_options(ModelOptions& model) {
  const auto take_tp = [&model](Text text) { model.tp = parse_axis(Key::m, text); };
  return joined({option("--tp", "N", "Devices that share each layer (default 1)", take_tp, kModelGroup),
                 option("--ep", "N", "Devices over which whole experts are spread (default 1)",
                        number_into(model.ep, 1, limits::kMaxSize), kModelGroup),
                 named_option("--phase", "decode (a token a sequence; the default) or prefill (one prompt)",
                              kPhaseNames, model.phase),
                 named_option("--quant", "none, w8a8, w8a16 or w4a16, in place of what the file says", kQuantNames,
                              model.quant)});
}

}  // namespace tilingcalc
