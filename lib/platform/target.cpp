#include "tilingcalc/platform/target.hpp"

#include <map>
#include <mutex>

#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/compiled_json.hpp"
#include "tilingcalc/platform/profile_file.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kRemembered = 256;

// A pipe can be read only once, and every row of a sweep should see the same content.
std::string read_once(const std::string& path, size_t limit) {
  static std::mutex mutex;
  static std::map<std::string, std::string> files;
  const std::scoped_lock lock(mutex);
  if (const auto found = files.find(path); found != files.end()) return found->second;
  if (files.size() == kRemembered) files.erase(std::prev(files.end()));
  return files[path] = read_file(path, limit);
}

Chip platform_of(const std::string& soc, const std::string& path) {
  if (!path.empty()) {
    Profile profile = parse_profile(read_once(path, limits::kPlatformFileBytes), source_name(path));
    if (soc.empty() || same_name(soc, profile.name) || same_name(soc, profile.family) ||
        (find_profile(soc) && find_profile(soc)->name == profile.name)) {
      return {std::make_shared<const Profile>(std::move(profile))};
    }
  }
  Chip chip = chip_named(soc.empty() ? kDefaultSoc : soc);
  // A copy, so that threads do not contend for one reference count.
  chip.profile = std::make_shared<const Profile>(*chip.profile);
  if (!path.empty()) chip.notes.emplace_back("the platform file is for another chip than this soc, and was not used");
  return chip;
}

Target load_target(const std::string& soc, const std::string& platform, const std::string& json) {
  Chip base = platform_of(soc, platform);
  Target target{base.profile, "{}", base.profile, std::move(base.notes)};
  if (json.empty()) return target;

  const bool is_inline = json.starts_with('{') || json.starts_with('[');
  const std::string source = is_inline ? "compiled_json" : source_name(json);
  target.compiled_json = unwrap_compiled_json(is_inline ? json : read_once(json, limits::kFileBytes), source);
  const Chip overridden = apply_compiled_json(target.platform, target.compiled_json, source);
  target.chip = overridden.profile;
  target.notes.insert(target.notes.end(), overridden.notes.begin(), overridden.notes.end());
  return target;
}

}  // namespace

const Target& target_of(const Request& request) {
  thread_local std::map<std::array<std::string, 3>, Target> targets;
  std::array names{request.text(Key::soc), request.text(Key::platform), request.text(Key::compiled_json)};
  if (const auto found = targets.find(names); found != targets.end()) return found->second;
  if (targets.size() == kRemembered) targets.clear();
  Target target = load_target(names[0], names[1], names[2]);
  return targets.emplace(std::move(names), std::move(target)).first->second;
}

}  // namespace tilingcalc
