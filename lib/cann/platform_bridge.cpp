#include "tilingcalc/cann/platform_bridge.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "tilingcalc/cann/platform_table.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/figures.hpp"
#include "tilingcalc/platform/settings.hpp"

namespace tilingcalc {
namespace {

// The short name decides, since the full name Ascend910B is a first-generation chip and the short one is not.
ProfilePtr chip_named_by(const fe::PlatFormInfos& infos) {
  if (ProfilePtr named = infos.table()->named_profile()) return named;
  std::string short_name;
  const bool has_short_name = infos.GetPlatformRes("version", "Short_SoC_version", short_name);
  ProfilePtr part = find_profile(infos.text("version", "SoC_version"));
  if (part && (!has_short_name || part->family == short_name)) return part;
  if (has_short_name) return find_profile(short_name);
  return infos.number("AICoreSpec", "l1_size") > 0 ? chip_for_nameless(infos.number("AICoreSpec", "l0_c_size"))
                                                   : nullptr;
}

std::mutex installing;
ProfilePtr installed_profile;

}  // namespace

fe::PlatFormInfos platform_infos(ProfilePtr profile) {
  const auto table = std::make_shared<PlatformTable>();
  table->profile = std::move(profile);
  fe::PlatFormInfos infos(table);
  if (table->profile) infos.SetCoreNum(static_cast<uint32_t>(table->profile->cores_in(Mode::mix)));
  return infos;
}

ProfilePtr profile_of(const fe::PlatFormInfos& infos) {
  const PlatformTable* table = infos.table();
  if (table == nullptr) return nullptr;
  if (!table->is_changed()) return table->profile;
  const ProfilePtr named = chip_named_by(infos);
  if (!named) return nullptr;

  Profile profile = *named;
  for (const PlatformFigure& figure : kPlatformFigures) {
    const std::string text = infos.text(figure.section, figure.key);
    try {
      if (!text.empty()) apply_setting(profile, figure.setting, text);
    } catch (const InputError&) {
      // Tests fill the keys that a tiling does not depend on, such as the clock, with any text.
      if (figure.required) return nullptr;
    }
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

ProfilePtr chip_for_nameless(uint64_t l0c_size) {
  ProfilePtr current = installed_chip();
  const auto suits = [&](const ProfilePtr& chip) {
    return chip->split_cores && std::cmp_equal(chip->l0c_size, l0c_size);
  };
  if (suits(current)) return current;
  const std::vector<ProfilePtr> chips = built_in_profiles();
  const auto found = std::ranges::find_if(chips, suits);
  return found != chips.end() ? find_profile((*found)->family) : current;
}

ProfilePtr installed_chip() {
  const std::scoped_lock lock(installing);
  return installed_profile ? installed_profile : chip_named(kDefaultSoc).profile;
}

void install_chip(ProfilePtr profile) {
  const std::scoped_lock lock(installing);
  installed_profile = std::move(profile);
}

}  // namespace tilingcalc
