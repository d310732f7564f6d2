// A rule that a request or a tiling departs from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

enum class Severity : uint8_t { none, warning, error };

constexpr std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "none";
}

// A request key or a tiling field, and a value for it. An empty value means: leave the key out.
struct Change {
  std::string name;
  std::string value;

  bool operator==(const Change&) const = default;
};

// Made by finding_of() in faults.hpp, which gives it its id and severity.
struct Finding {
  std::string rule;
  Severity severity = Severity::error;
  std::string message;
  // Ways out, nearest first. The changes of one way are made together.
  std::vector<std::vector<Change>> nearest;

  bool operator==(const Finding&) const = default;
};

inline Severity worst_of(std::span<const Finding> findings) {
  Severity worst = Severity::none;
  for (const Finding& finding : findings) worst = std::max(worst, finding.severity);
  return worst;
}

}  // namespace tilingcalc
