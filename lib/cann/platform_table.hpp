// What is behind a fe::PlatFormInfos: a profile seen through the sections and keys of the vendor's platform files,
// and the sections that were replaced since.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

inline constexpr std::string_view kIntrinsicsSection = "AICoreintrinsicDtypeMap";

class PlatformTable {
 public:
  using Section = std::map<std::string, std::string>;

  explicit PlatformTable(ProfilePtr profile = nullptr) : profile_(std::move(profile)) {}

  const ProfilePtr& profile() const { return profile_; }
  bool is_changed() const;
  bool is_replaced(std::string_view section) const;

  std::optional<std::string> find(std::string_view section, std::string_view key) const;
  std::optional<Section> find(std::string_view section) const;
  void replace(const std::string& section, const Section& content);

 private:
  ProfilePtr profile_;
  mutable std::mutex mutex_;
  std::map<std::string, Section, std::less<>> replaced_;
};

}  // namespace tilingcalc
