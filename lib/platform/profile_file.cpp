#include "tilingcalc/platform/profile_file.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/ini.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/platform/yaml.hpp"

namespace tilingcalc {

Profile parse_profile(const std::string& text, std::string_view source) {
  if (is_platform_ini(text)) return parse_platform_ini(text, source);
  if (text.size() > limits::kProfileBytes) {
    throw InputError(source, "larger than the limit of " + format_bytes(limits::kProfileBytes));
  }
  const Value settings = parse_yaml(text, source);
  // Keys that a stand-alone profile lacks come from its family, so that files outlive the addition of a key.
  const Value& base = settings[settings.has("extends") ? "extends" : "family"];
  Profile profile;
  if (!base.is_null()) at_place(place_in(source, base.line()), [&] { profile = *chip_named(base.as_text()).profile; });
  apply_settings(profile, settings, source);
  if (settings.has("extends")) return profile;

  for (const char* key : {"name", "family", "cube_cores", "l1_size", "l0a_size", "l0b_size", "l0c_size", "ub_size"}) {
    if (settings.has(key)) continue;
    throw InputError(source,
                     fmt::format("{} is missing; give it, or start from a built-in chip with `extends: NAME`", key));
  }
  return profile;
}

}  // namespace tilingcalc
