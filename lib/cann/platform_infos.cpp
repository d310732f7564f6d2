#include <array>
#include <optional>

#include "platform/platform_infos_def.h"
#include "tilingcalc/cann/platform_table.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/figures.hpp"

namespace fe {
namespace {

using namespace tilingcalc;

constexpr const char* kIntrinsicsSection = "AICoreintrinsicDtypeMap";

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

// Calls take(key, text) for the `wanted` key of a section, or else for them all, and tells whether that key or that
// section exists. The chip lacks what is 0 or empty.
template <typename Take>
bool for_each_key(const PlatformTable& table, std::string_view section, std::optional<std::string_view> wanted,
                  const Take& take) {
  bool exists = false;
  const auto is_wanted = [&](std::string_view key) { return !wanted || key == *wanted; };
  const auto give = [&](std::string_view key, std::string text) {
    exists = true;
    take(key, std::move(text));
  };
  const auto give_from = [&](const auto& entries) {
    for (const auto& [key, text] : entries) {
      if (is_wanted(key)) give(key, text);
    }
  };
  const std::scoped_lock lock(table.mutex);
  if (const auto replaced = table.replaced.find(section); replaced != table.replaced.end()) {
    give_from(replaced->second);
    return exists || !wanted;
  }
  if (!table.profile) return false;
  const Profile& profile = *table.profile;
  for (const PlatformFigure& figure : kPlatformFigures) {
    if (is_wanted(figure.key) && figure.section == section && profile.*figure.member != 0)
      give(figure.key, std::to_string(profile.*figure.member));
  }
  for (const DerivedKey& derived : kDerivedKeys) {
    if (!is_wanted(derived.key) || derived.section != section) continue;
    if (std::string text = derived.text(profile); !text.empty()) give(derived.key, std::move(text));
  }
  if (section == kIntrinsicsSection) give_from(profile.intrinsics);
  return exists;
}

}  // namespace

bool PlatFormInfos::Init() {
  table_ = std::make_shared<PlatformTable>();
  return true;
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, const std::string& key, std::string& val) const {
  if (!table_) return true;  // as the vendor's does
  return for_each_key(*table_, label, key, [&](std::string_view, std::string text) { val = std::move(text); });
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, std::map<std::string, std::string>& res) const {
  if (!table_) return true;
  std::map<std::string, std::string> section;
  const bool exists = for_each_key(
      *table_, label, {}, [&](std::string_view key, std::string text) { section.emplace(key, std::move(text)); });
  if (exists) res = std::move(section);
  return exists;
}

void PlatFormInfos::SetPlatformRes(const std::string& label, const std::map<std::string, std::string>& res) {
  if (!table_) return;
  const std::scoped_lock lock(table_->mutex);
  table_->replaced[label] = res;
}

PlatFormInfos::DtypeMap PlatFormInfos::GetAICoreIntrinsicDtype() const {
  DtypeMap dtypes = ai_core_dtypes_;
  std::map<std::string, std::string> section;
  if (dtypes.empty()) GetPlatformRes(kIntrinsicsSection, section);
  for (const auto& [name, types] : section) {
    for (const std::string_view type : split(types, ',')) dtypes[name].emplace_back(type);
  }
  return dtypes;
}

std::string PlatFormInfos::text(std::string_view label, std::string_view key) const {
  std::string found;
  if (table_) for_each_key(*table_, label, key, [&](std::string_view, std::string text) { found = std::move(text); });
  return found;
}

uint64_t PlatFormInfos::number(std::string_view label, std::string_view key) const {
  uint64_t value = 0;
  return spells(text(label, key), value) ? value : 0;
}

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& core_type) const {
  const bool is_vector = core_type == "VectorCore" || core_type == "AIV";
  return static_cast<uint32_t>(number("SoCInfo", is_vector ? "vector_core_cnt" : "ai_core_cnt"));
}

void PlatFormInfos::SetCoreNumByCoreType(const std::string& core_type) {
  const bool is_mix_vector = core_type == "MIX_AIV" || core_type == "MIX_VECTOR_CORE";
  const bool is_mix = is_mix_vector || core_type == "MIX" || core_type == "MIX_AIC_AIV" || core_type == "MIX_AICORE";
  core_num_ = is_mix && !text("SoCInfo", "mix_vector_core_cnt").empty()
                  ? static_cast<uint32_t>(number("SoCInfo", "mix_vector_core_cnt"))
                  : GetCoreNumByType(is_mix_vector ? "AIV" : core_type);
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& mem_type, uint64_t& size) const {
  switch (mem_type) {
    case LocalMemType::L0_A: size = number("AICoreSpec", "l0_a_size"); break;
    case LocalMemType::L0_B: size = number("AICoreSpec", "l0_b_size"); break;
    case LocalMemType::L0_C: size = number("AICoreSpec", "l0_c_size"); break;
    case LocalMemType::L1: size = number("AICoreSpec", "l1_size"); break;
    case LocalMemType::UB: size = number("AICoreSpec", "ub_size"); break;
    case LocalMemType::L2: size = number("SoCInfo", "l2_size"); break;
    case LocalMemType::HBM: size = number("SoCInfo", "memory_size"); break;
    default: size = 0;
  }
}

void PlatFormInfos::GetLocalMemBw(const LocalMemType& mem_type, uint64_t& bw_size) const {
  switch (mem_type) {
    case LocalMemType::L2: bw_size = number("AICoreMemoryRates", "l2_rate"); break;
    case LocalMemType::HBM: bw_size = number("AICoreMemoryRates", "ddr_rate"); break;
    default: bw_size = 0;
  }
}

}  // namespace fe
