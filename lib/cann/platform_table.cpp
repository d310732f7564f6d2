#include "tilingcalc/cann/platform_table.hpp"

#include <array>

namespace tilingcalc {
namespace {

constexpr auto kFigures = std::to_array<PlatformFigure>({
    {"version", "NpuArch", "npu_arch", &Profile::npu_arch},
    {"SoCInfo", "ai_core_cnt", "cube_cores", &Profile::cube_cores},
    {"SoCInfo", "cube_core_cnt", "cube_cores", &Profile::cube_cores},
    {"SoCInfo", "vector_core_cnt", "vector_cores", &Profile::vector_cores},
    {"SoCInfo", "memory_size", "memory_size", &Profile::memory_size},
    {"SoCInfo", "l2_size", "l2_size", &Profile::l2_size},
    {"AICoreSpec", "cube_freq", "clock_mhz", &Profile::clock_mhz},
    {"AICoreSpec", "l0_a_size", "l0a_size", &Profile::l0a_size},
    {"AICoreSpec", "l0_b_size", "l0b_size", &Profile::l0b_size},
    {"AICoreSpec", "l0_c_size", "l0c_size", &Profile::l0c_size},
    {"AICoreSpec", "l1_size", "l1_size", &Profile::l1_size},
    {"AICoreSpec", "ub_size", "ub_size", &Profile::ub_size},
    {"AICoreSpec", "bt_size", "bt_size", &Profile::bt_size},
    {"AICoreSpec", "fb0_size", "fb0_size", &Profile::fb0_size},
    {"AICoreSpec", "vector_reg_width", "vector_reg_width", &Profile::vector_reg_width},
    {"AICoreMemoryRates", "ddr_rate", "ddr_rate", &Profile::ddr_rate},
    {"AICoreMemoryRates", "l2_rate", "l2_rate", &Profile::l2_rate},
});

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
  return profile.split_cores ? "CubeCore,VectorCore" : "AICore,VectorCore";
}

constexpr auto kDerivedKeys = std::to_array<DerivedKey>({
    {"version", "SoC_version", [](const Profile& profile) { return profile.name; }},
    {"version", "Short_SoC_version", [](const Profile& profile) { return profile.family; }},
    {"SoCInfo", "core_type_list", core_types},
    {"SoCInfo", "support_bf16", [](const Profile& profile) { return flag(takes_bfloat16(profile)); }},
    {"AICoreSpec", "support_fixpipe", [](const Profile& profile) { return flag(profile.has_fixpipe); }},
    {"AICoreSpec", "sparsity", [](const Profile& profile) { return flag(profile.matmul.sparsity); }},
    {"AICoreSpec", "cube_m_size", fractal_edge},
    {"AICoreSpec", "cube_n_size", fractal_edge},
    {"AICoreSpec", "cube_k_size", fractal_edge},
    {"AICoreSpec", "ubblock_size", [](const Profile&) { return std::string("32"); }},
});

// Calls take(key, text) for the keys of a section that `wanted` accepts. A figure of 0 is one that the chip lacks.
template <typename Wanted, typename Take>
void for_each_key(const Profile& profile, std::string_view section, const Wanted& wanted, const Take& take) {
  for (const PlatformFigure& figure : kFigures) {
    if (wanted(figure.key) && figure.section == section && profile.*figure.member != 0) {
      take(figure.key, std::to_string(profile.*figure.member));
    }
  }
  for (const DerivedKey& derived : kDerivedKeys) {
    if (wanted(derived.key) && derived.section == section) take(derived.key, derived.text(profile));
  }
}

}  // namespace

std::span<const PlatformFigure> platform_figures() { return kFigures; }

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
