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

}  // namespace tilingcalc
