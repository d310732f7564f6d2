#include "tilingcalc/input/requests/row.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kKindsCounted = 1000, kKindsNamed = 6, kNameBytes = 80;

}  // namespace

void RequestReading::skip(std::string_view what) {
  const std::string name(what.empty() ? "unnamed" : what.substr(0, kNameBytes));
  ++skipped[skipped.size() < kKindsCounted || skipped.contains(name) ? name : "other"];
}

std::string RequestReading::skipped_text() const {
  std::vector<std::pair<std::string, int64_t>> kinds(skipped.begin(), skipped.end());
  std::ranges::stable_sort(kinds, std::greater(), &std::pair<std::string, int64_t>::second);
  int64_t rows = 0;
  std::vector<std::string> parts;
  for (const auto& [name, count] : kinds) {
    rows += count;
    if (parts.size() < kKindsNamed) parts.push_back(fmt::format("{} {}", count, name));
  }
  return fmt::format("{} {} ({}{})", rows, rows == 1 ? "row" : "rows", join(parts),
                     kinds.size() > kKindsNamed ? ", ..." : "");
}

}  // namespace tilingcalc
