#include "tilingcalc/core/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

bool is_separator(char c) { return c == '_' || c == '-' || c == ' '; }

}  // namespace

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> before(to.size() + 1), previous(to.size() + 1), current(to.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    before.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (from[i - 1] != to[j - 1])});
      const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (swapped) current[j] = std::min(current[j], before[j - 2] + 1);
    }
  }
  return current.back();
}

std::string fold(std::string_view name) {
  std::string folded;
  for (const char c : trim(name)) {
    if (!is_separator(c)) folded += lower_case(c);
  }
  return folded;
}

bool same_name(std::string_view left, std::string_view right) {
  for (size_t i = 0, j = 0;; ++i, ++j) {
    while (i < left.size() && is_separator(left[i])) ++i;
    while (j < right.size() && is_separator(right[j])) ++j;
    if (i == left.size() || j == right.size()) return i == left.size() && j == right.size();
    if (lower_case(left[i]) != lower_case(right[j])) return false;
  }
}

std::string_view without_prefix(std::string_view name, std::string_view prefix) {
  name = trim(name);
  return same_name(name.substr(0, prefix.size()), prefix) ? name.substr(std::min(name.size(), prefix.size())) : name;
}

std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> names) {
  const std::string wanted = fold(name.substr(0, 100));
  size_t best = std::max<size_t>(1, wanted.size() / 3);
  std::vector<std::string> nearest;
  for (const std::string& candidate : names) {
    const size_t distance = edit_distance(wanted, fold(candidate));
    if (distance > best || distance >= wanted.size()) continue;
    if (distance < best) nearest.clear();
    best = distance;
    if (nearest.size() < 3) nearest.push_back(candidate);
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  std::string message = fmt::format("unknown {} {}", what, in_quotes(name));
  if (const auto nearest = nearest_names(name, names); !nearest.empty()) {
    return fmt::format("{}; did you mean {}?", message, join_or(nearest));
  }
  return names.empty() || names.size() > 16 ? message : fmt::format("{}; use {}", message, join_or(names));
}

}  // namespace tilingcalc
