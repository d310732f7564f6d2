// Chip profiles as table, json, jsonl, csv or yaml.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// A table or a CSV has a line of main figures for each chip. The other formats have whole profiles.
std::string render_catalogue(std::span<const ProfilePtr> profiles, std::string_view format);

// The YAML and the JSON are what --platform reads.
std::string render_profile(const Profile& profile, std::string_view format);

}  // namespace tilingcalc
