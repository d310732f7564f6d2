// A profile's keys, written once: reading, checking and printing all use one table.
#pragma once

#include <string_view>

#include "tilingcalc/core/value.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// Sets one key, such as "l1_size" or "timing.startup_ns". Throws InputError, without a place, for an unknown key or
// a value out of range.
void apply_setting(Profile& profile, std::string_view key, const Value& value);

// Sets every key of an object but `extends`, each after `prefix`. Throws InputError with the line in `source`.
void apply_settings(Profile& profile, const Value& settings, std::string_view source, const std::string& prefix = "");

// Every key, in the form that apply_settings takes.
Value settings_of(const Profile& profile);

}  // namespace tilingcalc
