#include <charconv>

#include "platform/platform_infos_def.h"
#include "tilingcalc/cann/platform_table.hpp"
#include "tilingcalc/core/text.hpp"

namespace fe {

bool PlatFormInfos::Init() {
  table_ = std::make_shared<tilingcalc::PlatformTable>();
  return true;
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, const std::string& key, std::string& val) const {
  if (!table_) return true;  // as the vendor's does
  const auto found = table_->find(label, key);
  if (found) val = *found;
  return found.has_value();
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, std::map<std::string, std::string>& res) const {
  if (!table_) return true;
  const auto found = table_->find(label);
  if (found) res = *found;
  return found.has_value();
}

void PlatFormInfos::SetPlatformRes(const std::string& label, const std::map<std::string, std::string>& res) {
  if (table_) table_->replace(label, res);
}

PlatFormInfos::DtypeMap PlatFormInfos::GetAICoreIntrinsicDtype() const {
  DtypeMap dtypes = ai_core_dtypes_;
  std::map<std::string, std::string> section;
  if (dtypes.empty()) GetPlatformRes(std::string(tilingcalc::kIntrinsicsSection), section);
  for (const auto& [name, types] : section) {
    for (const std::string_view type : tilingcalc::split(types, ',')) dtypes[name].emplace_back(type);
  }
  return dtypes;
}

std::string PlatFormInfos::text(std::string_view label, std::string_view key) const {
  return table_ ? table_->find(label, key).value_or("") : "";
}

uint64_t PlatFormInfos::number(std::string_view label, std::string_view key) const {
  const std::string digits = text(label, key);
  const char* end = digits.data() + digits.size();
  uint64_t value = 0;
  return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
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
