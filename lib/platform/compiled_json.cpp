#include "tilingcalc/platform/compiled_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/figures.hpp"
#include "tilingcalc/platform/settings.hpp"

namespace tilingcalc {
namespace {

// The JSON's own keys. Each is a spelling of the profile's key that it sets.
constexpr auto kFigures =
    std::to_array<std::string_view>({"CORE_NUM", "vector_core_cnt", "L2_SIZE", "L1_SIZE", "L0A_SIZE", "L0B_SIZE",
                                     "L0C_SIZE", "UB_SIZE", "BT_SIZE", "AIC_version", "cube_vector_combine"});

Value parse_object(std::string_view json, std::string_view source) {
  Value root = parse_json(json, source);
  if (!root.is_object()) throw InputError(source, "expected a JSON object, such as {} or {\"hardware_info\": {...}}");
  return root;
}

// Gives the JSON's own key for a figure in any spelling, and any other key as it is.
std::string own_json_key(const std::string& key) {
  if (key_meant_by(key) == Key::soc) return "socVersion";
  const std::string_view setting = setting_meant_by(key);
  for (const std::string_view own : kFigures) {
    if (same_name(setting, setting_meant_by(own))) return std::string(own);
  }
  return key;
}

void refuse_misspelt_keys(const Value& object, const std::vector<std::string>& absent, std::string_view source) {
  for (const auto& [key, value] : object.members()) {
    if (!value.is_null() && std::ranges::count(kFigures, key) == 0)
      refuse_misspelling(key, misspelt_names(key, absent), place_in(source, value.line()));
  }
}

// An operator's own JSON may hold anything, so the top level counts only if it holds nothing but figures.
Value figures_in(const Value& root, std::string_view source) {
  std::vector<std::string> absent{"socVersion"};
  absent.insert(absent.end(), kFigures.begin(), kFigures.end());
  const auto is_figure = [&](const std::string& key) {
    return std::ranges::count(absent, own_json_key(key)) != 0 || !misspelt_names(key, absent).empty();
  };
  const Value* given = root.find(root.has("hardware_info") ? "hardware_info" : "vars");
  if (given == nullptr) refuse_misspelt_keys(root, {"hardware_info"}, source);
  if (given == nullptr && std::ranges::all_of(root.keys(), is_figure)) given = &root;
  if (given == nullptr) return Value::object();
  if (!given->is_object()) throw InputError(place_in(source, given->line()), "hardware_info must be an object");
  Value figures = Value::object();
  for (const auto& [key, value] : given->members()) {
    const std::string own = own_json_key(key);
    if (same_name(own, key) || !given->has(own)) figures.add(own, value);
    std::erase(absent, own);
  }
  // TBE keeps its own variables in `vars` too.
  if (given != root.find("vars")) refuse_misspelt_keys(figures, absent, source);
  return figures;
}

// The JSON usually says only whether the chip has an instruction. Every instruction takes float16.
void set_intrinsic(Profile& profile, const std::string& name, const Value& value) {
  if (value.kind() == Value::Kind::text && value.as_text().find(',') != std::string::npos) {
    profile.intrinsics[name] = value.as_text();
  } else if (value.as_bool()) {
    profile.intrinsics.emplace(name, "f16");
  } else {
    profile.intrinsics.erase(name);
  }
}

}  // namespace

Chip apply_compiled_json(const ProfilePtr& profile, std::string_view json, std::string_view source) {
  if (json == "{}") return {profile};
  const Value figures = figures_in(parse_object(json, source), source);

  Profile changed = *profile, before = changed;
  std::vector<std::string> changes;
  const auto read = [&](std::string_view key, const auto& apply) {
    const Value& value = figures[key];
    if (value.is_null()) return;
    at_place(place_in(source, value.line()), [&] { at_place(key, [&] { apply(value); }); });
    if (std::exchange(before, changed) != changed)
      changes.push_back(fmt::format("{} {}", key, printable(value.as_text())));
  };
  // The family decides types and rules, so figures for another family cannot be laid over this one.
  read("socVersion", [&](const Value& value) {
    const Profile& named = *chip_named(value.as_text()).profile;
    if (named.npu_arch != changed.npu_arch) changed = named;
  });
  const int64_t vectors_per_cube = changed.cores_per_cube(Mode::mix);
  for (const std::string_view key : kFigures) {
    read(key, [&](const Value& value) { apply_setting(changed, setting_meant_by(key), value); });
  }
  for (const std::string& key : figures.keys()) {
    if (key.starts_with("Intrinsic_")) read(key, [&](const Value& value) { set_intrinsic(changed, key, value); });
  }
  if (changes.empty()) return {profile};
  if (changed.split_cores && !figures.has("vector_core_cnt")) {
    changed.vector_cores = changed.cube_cores * vectors_per_cube;
    if (changed.vector_cores != profile->vector_cores) {
      changes.push_back(
          fmt::format("and so {} vector cores, since CORE_NUM counts cube cores (give vector_core_cnt to set them)",
                      changed.vector_cores));
    }
  }
  return {std::make_shared<const Profile>(std::move(changed)),
          {fmt::format("the compiled JSON overrides {}: {}", profile->name, join(changes))}};
}

std::string unwrap_compiled_json(std::string json, std::string_view source) {
  const Value root = parse_object(json, source);
  return root["compileInfo"].is_object() ? to_json(root["compileInfo"]) : std::move(json);
}

}  // namespace tilingcalc
