// A chip as the vendor's platform files describe it: section -> key -> text. Copies share the table.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/types.h"
#include "platform/platform_info_def.h"

// The vendor's header does this, and operators have come to rely on it.
using std::map;
using std::string;
using std::vector;

namespace tilingcalc {
struct PlatformTable;
}

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
 public:
  PlatFormInfos() = default;
  // Creates an empty table. Until then SetPlatformRes does nothing, and GetPlatformRes writes nothing yet gives true.
  bool Init();

  // False, with the output untouched, for what is missing.
  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& val) const;
  bool GetPlatformRes(const std::string& label, std::map<std::string, std::string>& res) const;
  bool GetPlatformResWithLock(const std::string& label, const std::string& key, std::string& val) const {
    return GetPlatformRes(label, key, val);
  }
  bool GetPlatformResWithLock(const std::string& label, std::map<std::string, std::string>& res) const {
    return GetPlatformRes(label, res);
  }
  // Replaces the whole section.
  void SetPlatformRes(const std::string& label, const std::map<std::string, std::string>& res);
  void SetPlatformResWithLock(const std::string& label, const std::map<std::string, std::string>& res) {
    SetPlatformRes(label, res);
  }

  // A number that is stored beside the table.
  uint32_t GetCoreNum() const { return core_num_; }
  uint32_t GetCoreNumWithLock() const { return core_num_; }
  void SetCoreNum(const uint32_t& core_num) { core_num_ = core_num; }
  void SetCoreNumByCoreType(const std::string& core_type);

  uint32_t GetCoreNumByType(const std::string& core_type) const;
  void GetLocalMemSize(const LocalMemType& mem_type, uint64_t& size) const;
  void GetLocalMemBw(const LocalMemType& mem_type, uint64_t& bw_size) const;

  // The first has the table's instructions until it is set. The other two hold only what was set.
  using DtypeMap = std::map<std::string, std::vector<std::string>>;
  DtypeMap GetAICoreIntrinsicDtype() const;
  DtypeMap GetVectorCoreIntrinsicDtype() const { return vector_core_dtypes_; }
  DtypeMap GetFixPipeDtypeMap() const { return fixpipe_dtypes_; }
  void SetAICoreIntrinsicDtype(const DtypeMap& dtypes) { ai_core_dtypes_ = dtypes; }
  void SetVectorCoreIntrinsicDtype(const DtypeMap& dtypes) { vector_core_dtypes_ = dtypes; }
  void SetFixPipeDtypeMap(const DtypeMap& dtypes) { fixpipe_dtypes_ = dtypes; }

  // The rest is tilingcalc's own.
  explicit PlatFormInfos(std::shared_ptr<tilingcalc::PlatformTable> table) : table_(std::move(table)) {}
  const tilingcalc::PlatformTable* table() const { return table_.get(); }
  // Empty, or 0, for what is missing.
  std::string text(std::string_view label, std::string_view key) const;
  uint64_t number(std::string_view label, std::string_view key) const;

 private:
  std::shared_ptr<tilingcalc::PlatformTable> table_;
  uint32_t core_num_ = 0;
  DtypeMap ai_core_dtypes_, vector_core_dtypes_, fixpipe_dtypes_;
};

// The options of a compilation, of which only the chip matters here.
class OptionalInfos {
 public:
  bool Init() { return true; }
  std::string GetSocVersion() const { return soc_version_; }
  void SetSocVersion(std::string soc_version) { soc_version_ = std::move(soc_version); }

 private:
  std::string soc_version_;
};

}  // namespace fe
