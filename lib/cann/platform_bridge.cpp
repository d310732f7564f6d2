#include "tilingcalc/cann/platform_bridge.hpp"

#include <algorithm>

#include "tilingcalc/cann/platform_table.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/figures.hpp"
#include "tilingcalc/platform/settings.hpp"

namespace tilingcalc {
namespace {

// The short name decides, since the full name Ascend910B is a first-generation chip and the short one is not.
ProfilePtr chip_named_by(const PlatformTable& table) {
  if (table.profile() && !table.is_replaced("version")) return table.profile();
  const std::optional<std::string> short_name = table.find("version", "Short_SoC_version");
  ProfilePtr part = find_profile(table.find("version", "SoC_version").value_or(""));
  if (!short_name || (part && part->family == *short_name)) return part;
  return find_profile(*short_name);
}

struct Installed {
  std::mutex mutex;
  ProfilePtr profile;
};

Installed& installed() {
  static Installed instance;
  return instance;
}

}  // namespace

fe::PlatFormInfos platform_infos(ProfilePtr profile) {
  const auto cores = static_cast<uint32_t>(profile ? profile->cores_in(Mode::mix) : 0);
  fe::PlatFormInfos infos(std::make_shared<PlatformTable>(std::move(profile)));
  infos.SetCoreNum(cores);
  return infos;
}

ProfilePtr profile_of(const fe::PlatFormInfos& infos) {
  const PlatformTable* table = infos.table();
  if (table == nullptr) return nullptr;
  if (!table->is_changed()) return table->profile();
  const ProfilePtr named = chip_named_by(*table);
  if (!named) return nullptr;

  Profile profile = *named;
  try {
    for (const PlatformFigure& figure : kPlatformFigures) {
      const std::optional<std::string> text = table->find(figure.section, figure.key);
      if (text && !text->empty()) apply_setting(profile, figure.setting, *text);
    }
  } catch (const InputError&) {
    return nullptr;
  }
  return std::make_shared<const Profile>(std::move(profile));
}

ProfilePtr profile_of(const platform_ascendc::PlatformAscendC& platform) {
  ProfilePtr profile = platform.infos() != nullptr ? profile_of(*platform.infos()) : nullptr;
  if (!profile || platform.reserved_ub() == 0) return profile;
  Profile reduced = *profile;
  reduced.ub_size = std::max(reduced.ub_size - platform.reserved_ub(), reduced.reserved_size);
  return std::make_shared<const Profile>(std::move(reduced));
}

ProfilePtr installed_chip() {
  const std::scoped_lock lock(installed().mutex);
  return installed().profile ? installed().profile : chip_named(kDefaultSoc).profile;
}

void install_chip(ProfilePtr profile) {
  const std::scoped_lock lock(installed().mutex);
  installed().profile = std::move(profile);
}

}  // namespace tilingcalc
