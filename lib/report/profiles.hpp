// Chip profiles as table, json, jsonl, csv or yaml.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// As a table or CSV, a line of main figures for each; otherwise whole.
std::string render_catalogue(std::span<const ProfilePtr> profiles, std::string_view format);

// As YAML or JSON, what --platform reads.
std::string render_profile(const Profile& profile, std::string_view format);

}  // namespace tilingcalc
