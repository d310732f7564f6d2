// What is behind a fe::PlatFormInfos: a profile seen through the sections and keys of the vendor's platform files,
// and the sections that were replaced since.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

struct PlatformTable {
  bool is_changed() const {
    const std::scoped_lock lock(mutex);
    return !replaced.empty();
  }
  // Null once the table names some other chip, or if it was made from none.
  ProfilePtr named_profile() const {
    const std::scoped_lock lock(mutex);
    return replaced.contains("version") ? nullptr : profile;
  }

  ProfilePtr profile;
  mutable std::mutex mutex;
  std::map<std::string, std::map<std::string, std::string>, std::less<>> replaced;
};

}  // namespace tilingcalc
