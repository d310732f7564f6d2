// For a request that has no tiling: the smallest changes that give it one. Each is found by trying it.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/core/finding.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// A few ways out, the least intrusive first. Each is one change or, where no one change does it, several.
// Each leads to a tiling with no finding as grave as `avoided`, so this also serves a request that forces a warning.
std::vector<std::vector<Change>> nearest_requests(const Request& request, const ProfilePtr& chip,
                                                  Severity avoided = Severity::error);

inline Change change_of(Key key, std::string_view value) { return {std::string(name_of(key)), std::string(value)}; }
inline Change change_of(Key key, int64_t value) { return change_of(key, std::to_string(value)); }

// The request with changes made. A stored size that equalled the computed one goes on doing so, and an nd2nz that
// followed the distribution goes on following it.
Request changed(Request request, const std::vector<Change>& changes);

// Takes back the changes that `works` can do without, the earliest first. Neighbours may depend on each other, so they
// go back in runs. The result is empty if even all of the changes do not work.
template <typename Item, typename Test>
std::vector<Item> fewest_changes(const std::vector<Item>& changes, const Test& works) {
  if (!works(changes)) return {};
  for (auto first = changes.begin(); first != changes.end(); ++first) {
    for (auto last = changes.end(); last != first; --last) {
      std::vector<Item> rest(changes.begin(), first);
      rest.insert(rest.end(), last, changes.end());
      if (std::vector<Item> fewer = fewest_changes(rest, works); !fewer.empty()) return fewer;
    }
  }
  return changes;
}

}  // namespace tilingcalc
