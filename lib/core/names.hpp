// Names as people type them: in any letter case, with any word separator, and sometimes misspelt.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

// Lower case without `_`, `-` and spaces: "FRACTAL_NZ" and "fractal-nz" fold alike.
std::string fold(std::string_view name);
bool same_name(std::string_view left, std::string_view right);
// Tells whether any of `names` is the same name. An empty one stands for none.
template <typename Names = std::initializer_list<std::string_view>>
bool is_among(std::string_view name, const Names& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view other) { return !other.empty() && same_name(name, other); });
}
// "baseM" from "Tiling.baseM", given "tiling.". The name itself, trimmed, when it has no such prefix.
std::string_view without_prefix(std::string_view name, std::string_view prefix);

// Counts the insertions, deletions, substitutions and swaps of neighbours that turn one text into the other.
size_t edit_distance(std::string_view from, std::string_view to);
// Up to three of `names` that `name` could be a misspelling of, closest first.
std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> names);

// "unknown WHAT 'name'", then the nearest names or, when they are few, all of them.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> names);

}  // namespace tilingcalc
