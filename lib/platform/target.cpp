#include "tilingcalc/platform/target.hpp"

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/compiled_json.hpp"
#include "tilingcalc/platform/profile_file.hpp"

namespace tilingcalc {
namespace {

bool is_profile_of(const Profile& profile, const std::string& soc) {
  return soc.empty() || same_name(soc, profile.name) || same_name(soc, profile.family) ||
         (find_profile(soc) && find_profile(soc)->name == profile.name);
}

}  // namespace

const std::string& Targets::text_of(const std::string& path, size_t limit) {
  if (const auto found = files_.find(path); found != files_.end()) return found->second;
  if (files_.size() == capacity_) files_.erase(std::prev(files_.end()));
  return files_[path] = read_file(path, limit, encoding_);
}

Target Targets::resolve(const std::string& soc, const std::string& platform, const std::string& json) {
  Target target{.compiled_json = "{}"};
  if (!platform.empty()) {
    const std::string& text = text_of(platform, limits::kPlatformFileBytes);
    Profile profile = parse_profile(text, source_name(platform));
    // The name is the only free text that reaches the results, so stray bytes in comments do no harm.
    if (!is_utf8(profile.name)) expect_utf8(text, source_name(platform));
    target.ignores_platform = !is_profile_of(profile, soc);
    target.platform = std::make_shared<const Profile>(std::move(profile));
  }
  if (platform.empty() || target.ignores_platform) {
    const Chip& chip = chip_named(soc.empty() ? kDefaultSoc : soc);
    target.platform = chip.profile;
    target.notes = chip.notes;
  }
  if (target.ignores_platform)
    target.notes.emplace_back("the platform file is for another chip than this soc, and was not used");
  target.chip = target.platform;
  if (json.empty()) return target;

  const bool is_inline = json.starts_with('{') || json.starts_with('[');
  const std::string source = is_inline ? "compiled_json" : source_name(json);
  target.compiled_json = unwrap_compiled_json(is_inline ? json : text_of(json, limits::kFileBytes), source);
  const Chip overridden = apply_compiled_json(target.platform, target.compiled_json, source);
  target.chip = overridden.profile;
  target.notes.insert(target.notes.end(), overridden.notes.begin(), overridden.notes.end());
  return target;
}

std::shared_ptr<const Target> Targets::of(const Request& request) {
  std::array names{request.text(Key::soc), request.text(Key::platform), request.text(Key::compiled_json)};
  const std::scoped_lock lock(mutex_);
  if (const auto found = targets_.find(names); found != targets_.end()) return found->second;
  if (targets_.size() == capacity_) targets_.clear();
  auto target = std::make_shared<const Target>(resolve(names[0], names[1], names[2]));
  return targets_.emplace(std::move(names), std::move(target)).first->second;
}

bool Targets::has_read_files() const {
  const std::scoped_lock lock(mutex_);
  return !files_.empty();
}

Targets& default_targets() {
  static Targets targets("", SIZE_MAX);
  return targets;
}

const Target& target_of(const Request& request) { return *default_targets().of(request); }

}  // namespace tilingcalc
