// The built-in chips, and finding one by name. Safe to call from several threads.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

inline constexpr std::string_view kDefaultSoc = "ascend910b";

struct Chip {
  ProfilePtr profile;
  // For the user, when a choice was made on their behalf.
  std::vector<std::string> notes;
};

// A part or a family, in any letter case, with or without "Ascend". A family gives its default part.
// Throws InputError with the nearest names.
const Chip& chip_named(std::string_view name);

// The same, but null for a name that is not in the catalogue.
ProfilePtr find_profile(std::string_view name);

bool is_family(std::string_view name);
// Tells whether `name` is that part, or its family.
bool covers_chip(std::string_view name, std::string_view chip);

// Family by family.
std::vector<ProfilePtr> built_in_profiles();

}  // namespace tilingcalc
