// The one table of what other people and other tools call our request keys, tiling fields and results. Every reader of
// files looks names up here.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/request_keys.hpp"

namespace tilingcalc {

// Gives our name for another spelling, in any letter case: "dtype" for "DataType". It is empty for any other name, and
// for our own.
std::string_view own_spelling(std::string_view name);
std::optional<Key> key_meant_by(std::string_view name);

// Gives those of `names` that `name` is one slip of the keyboard away from, or from another spelling of. This is
// stricter than nearest_names, because it decides whether a file is refused.
std::vector<std::string> misspelt_names(std::string_view name, std::span<const std::string> names);

// Throws InputError with "'dtpye' is close to dtype; ...", unless `meant` is empty.
void refuse_misspelling(std::string_view name, std::span<const std::string> meant, std::string_view place = "");

}  // namespace tilingcalc
