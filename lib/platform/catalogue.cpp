#include "tilingcalc/platform/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/family.hpp"
#include "tilingcalc/platform/settings.hpp"

namespace tilingcalc {
namespace {

// What a name is looked up by: "Ascend910B4-1" gives "910b41".
std::string lookup_key(std::string_view name) {
  std::string key = fold(name);
  return key.starts_with("ascend") ? key.substr(6) : key;
}

// Families also go by the products that hold them, and by older names in CANN's SocVersion.
constexpr auto kOtherChipNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"910b", "a2 atlasa2 800ia2 800ta2 atlas800ia2 atlas800ta2"},
    {"91093", "a3 atlasa3 800ia3 800ta3 atlas800ia3 atlas800ta3 910c"},
    {"950", "a5 atlasa5 91095"},
    {"310p", "300iduo atlas300iduo"},
});

std::string_view current_name(std::string_view key) {
  for (const auto& [name, others] : kOtherChipNames) {
    if (std::ranges::count(split(others, ' '), key) != 0) return name;
  }
  return key;
}

Profile common_profile(const Family& family) {
  const Value settings = parse_json(family.common_json, family.name);
  Profile profile;
  for (const Family& other : built_in_families()) {
    if (other.name == settings["extends"].as_text()) profile = common_profile(other);
  }
  apply_settings(profile, settings, family.name);
  return profile;
}

std::string family_note(const Family& family, const Profile& chosen, const Profile& common, const Value& parts) {
  std::map<int64_t, std::vector<std::string>> others;
  size_t other_count = 0;
  for (const auto& [name, own] : parts.members()) {
    const int64_t cores = own.has("cube_cores") ? own["cube_cores"].as_integer() : common.cube_cores;
    if (cores == chosen.cube_cores) continue;
    others[cores].push_back(name);
    ++other_count;
  }
  std::string note = fmt::format("{} is a family: using {}, which has {} cube {}", family.name, chosen.name,
                                 chosen.cube_cores, chosen.cube_cores == 1 ? "core" : "cores");
  if (other_count > 4) {
    return fmt::format("{}; its parts have from {} to {} (see `tilingcalc soc`)", note,
                       std::min(others.begin()->first, chosen.cube_cores),
                       std::max(others.rbegin()->first, chosen.cube_cores));
  }
  for (const auto& [cores, names] : others) {
    note += fmt::format("; {} {} {}", join(names), names.size() == 1 ? "has" : "have", cores);
  }
  return note;
}

Chip load(const Family& family, std::string_view part, bool named_by_family) {
  const Profile common = common_profile(family);
  const Value parts = parse_json(family.parts_json, family.name);
  const auto profile = std::make_shared<Profile>(common);
  profile->name = part;
  apply_settings(*profile, parts[part], part);
  Chip chip{profile};
  if (named_by_family) chip.notes.push_back(family_note(family, *chip.profile, common, parts));
  return chip;
}

// Finds the families that the compiler's name for an architecture, such as dav-2201, stands for.
std::vector<std::string> families_of_architecture(std::string_view key) {
  std::vector<std::string> names;
  for (const Family& family : built_in_families()) {
    if (key.starts_with("dav") && key.substr(3) == std::to_string(common_profile(family).npu_arch))
      names.emplace_back(family.name);
  }
  return names;
}

// Chips are parsed on first use, since most runs need only one.
const Chip* find_chip(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string, Chip, std::less<>> loaded;
  std::string key(current_name(lookup_key(name)));
  if (const auto families = families_of_architecture(key); families.size() == 1) key = lookup_key(families.front());
  const std::scoped_lock lock(mutex);
  if (const auto found = loaded.find(key); found != loaded.end()) return &found->second;

  for (const Family& family : built_in_families()) {
    if (lookup_key(family.name) == key) return &(loaded[key] = load(family, family.default_part, true));
    for (const std::string_view part : split(family.part_names, ' ')) {
      if (lookup_key(part) == key) return &(loaded[key] = load(family, part, false));
    }
  }
  return nullptr;
}

std::string unknown_chip(std::string_view name) {
  std::vector<std::string> names, keys;
  for (const Family& family : built_in_families()) {
    names.emplace_back(family.name);
    for (const std::string_view part : split(family.part_names, ' ')) names.emplace_back(part);
  }
  // The shared prefix would make every chip look close, unless the slip is in it.
  const bool slip_in_prefix = lookup_key(name).find_first_of("0123456789") != 0;
  keys.reserve(names.size());
  for (const std::string& known : names) keys.push_back(slip_in_prefix ? known : lookup_key(known));
  std::vector<std::string> nearest = nearest_names(slip_in_prefix ? std::string(name) : lookup_key(name), keys);
  for (std::string& key : nearest) key = names[std::ranges::find(keys, key) - keys.begin()];
  return fmt::format("unknown chip {}; {}`tilingcalc soc` lists them all", in_quotes(name),
                     nearest.empty() ? "" : "did you mean " + join_or(nearest) + "? ");
}

}  // namespace

const Chip& chip_named(std::string_view name) {
  if (const Chip* chip = find_chip(name)) return *chip;
  if (const auto families = families_of_architecture(lookup_key(name)); !families.empty())
    throw InputError(
        fmt::format("{} is the architecture of several chips; give {}", in_quotes(name), join_or(families)));
  if (is_among(lookup_key(name), {"910", "910a", "910proa", "910prob", "910premiuma"})) {
    throw InputError(
        fmt::format("{} is a first-generation Ascend 910, which the Matmul API does not support; "
                    "Atlas A2 chips are ascend910b1 to ascend910b4",
                    in_quotes(name)));
  }
  throw InputError(unknown_chip(name));
}

ProfilePtr find_profile(std::string_view name) {
  const Chip* chip = find_chip(name);
  return chip != nullptr ? chip->profile : nullptr;
}

// A chip has a note only when its part had to be chosen.
bool is_family(std::string_view name) { return find_profile(name) && !chip_named(name).notes.empty(); }

bool covers_chip(std::string_view name, std::string_view chip) {
  const ProfilePtr named = find_profile(name), part = find_profile(chip);
  return named && part && (is_family(name) ? named->family == part->family : named->name == part->name);
}

std::vector<ProfilePtr> built_in_profiles() {
  std::vector<ProfilePtr> profiles;
  for (const Family& family : built_in_families()) {
    for (const std::string_view part : split(family.part_names, ' ')) profiles.push_back(find_profile(part));
  }
  return profiles;
}

}  // namespace tilingcalc
