#include "tilingcalc/cann/platform_table.hpp"

#include <array>

#include "tilingcalc/platform/figures.hpp"

namespace tilingcalc {
namespace {

struct DerivedKey {
  std::string_view section, key;
  std::string (*text)(const Profile&);
};

std::string flag(bool on) { return on ? "1" : "0"; }
std::string fractal_edge(const Profile&) { return "16"; }

bool takes_bfloat16(const Profile& profile) {
  for (const TypeRow& row : profile.matmul.types) {
    if (row.a.contains(Dtype::bfloat16)) return true;
  }
  return false;
}

std::string core_types(const Profile& profile) {
  if (profile.split_cores) return "CubeCore,VectorCore";
  return profile.cube_vector_combine.ends_with("split") ? "AICore,VectorCore,CubeCore" : "AICore,VectorCore";
}

constexpr auto kDerivedKeys = std::to_array<DerivedKey>({
    {"version", "SoC_version", [](const Profile& profile) { return profile.name; }},
    {"version", "Short_SoC_version", [](const Profile& profile) { return profile.family; }},
    {"version", "AIC_version", [](const Profile& profile) { return profile.aic_version; }},
    {"SoCInfo", "cube_vector_combine", [](const Profile& profile) { return profile.cube_vector_combine; }},
    {"SoCInfo", "core_type_list", core_types},
    {"SoCInfo", "support_bf16", [](const Profile& profile) { return flag(takes_bfloat16(profile)); }},
    {"AICoreSpec", "support_fixpipe", [](const Profile& profile) { return flag(profile.has_fixpipe); }},
    {"AICoreSpec", "sparsity", [](const Profile& profile) { return flag(profile.matmul.sparsity); }},
    {"AICoreSpec", "cube_m_size", fractal_edge},
    {"AICoreSpec", "cube_n_size", fractal_edge},
    {"AICoreSpec", "cube_k_size", fractal_edge},
    {"AICoreSpec", "ubblock_size", [](const Profile&) { return std::string("32"); }},
});

// Calls take(key, text) for the keys of a section that `wanted` accepts. The chip lacks what is 0 or empty.
template <typename Wanted, typename Take>
void for_each_key(const Profile& profile, std::string_view section, const Wanted& wanted, const Take& take) {
  for (const PlatformFigure& figure : kPlatformFigures) {
    if (wanted(figure.key) && figure.section == section && profile.*figure.member != 0) {
      take(figure.key, std::to_string(profile.*figure.member));
    }
  }
  for (const DerivedKey& derived : kDerivedKeys) {
    if (!wanted(derived.key) || derived.section != section) continue;
    if (std::string text = derived.text(profile); !text.empty()) take(derived.key, std::move(text));
  }
  if (section != kIntrinsicsSection) return;
  for (const auto& [name, types] : profile.intrinsics) {
    if (wanted(name)) take(name, types);
  }
}

}  // namespace

bool PlatformTable::is_changed() const {
  const std::scoped_lock lock(mutex_);
  return !replaced_.empty();
}

bool PlatformTable::is_replaced(std::string_view section) const {
  const std::scoped_lock lock(mutex_);
  return replaced_.contains(section);
}

std::optional<std::string> PlatformTable::find(std::string_view section, std::string_view key) const {
  const std::scoped_lock lock(mutex_);
  std::optional<std::string> result;
  if (const auto replaced = replaced_.find(section); replaced != replaced_.end()) {
    const auto found = replaced->second.find(std::string(key));
    if (found != replaced->second.end()) result = found->second;
  } else if (profile_) {
    for_each_key(
        *profile_, section, [&](std::string_view name) { return name == key; },
        [&](std::string_view, std::string text) { result = std::move(text); });
  }
  return result;
}

std::optional<PlatformTable::Section> PlatformTable::find(std::string_view section) const {
  const std::scoped_lock lock(mutex_);
  if (const auto replaced = replaced_.find(section); replaced != replaced_.end()) return replaced->second;
  if (!profile_) return std::nullopt;
  Section content;
  for_each_key(
      *profile_, section, [](std::string_view) { return true; },
      [&](std::string_view key, std::string text) { content.emplace(key, std::move(text)); });
  return content.empty() ? std::nullopt : std::optional(content);
}

void PlatformTable::replace(const std::string& section, const Section& content) {
  const std::scoped_lock lock(mutex_);
  replaced_[section] = content;
}

}  // namespace tilingcalc
