#include "tilingcalc/runner/find_tilings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/tiling_places.hpp"

namespace tilingcalc {
namespace {

// Stricter than for a dump, which is known to hold a tiling.
constexpr int kMostOdditiesByHand = 3;

// Gives the share of an answer's non-zero fields that are still there, or 0 if that is too few for it to be the source.
double likeness(const Tiling& found, const TilingCall& call) {
  if (!call.answer.best) return 0;
  const Tiling& answer = call.answer.best->tiling;
  int telling = 0, kept = 0;
  for (const Field field : kFields) {
    telling += answer[field] != 0 ? 1 : 0;
    kept += answer[field] != 0 && found[field] == answer[field] ? 1 : 0;
  }
  const double share = static_cast<double>(kept) / telling;
  const bool same_shape = found.M == answer.M && found.N == answer.N && found.Ka == answer.Ka && found.Kb == answer.Kb;
  // A run of ones resembles many a tiling, so some size must agree as well.
  const bool same_size = (found.M == answer.M && found.N == answer.N) ||
                         (found.Ka == answer.Ka && found.Kb == answer.Kb) ||
                         (found.baseM == answer.baseM && found.baseN == answer.baseN);
  return (same_shape && share >= 0.25) || (same_size && share >= 0.6) ? share : 0;
}

// Tells whether these are a tiling's sizes and base block, with the depths, steps and buffer counts forgotten. So many
// zeros could be any array, so the sizes must be those of an input, and not just one number repeated.
bool is_half_filled(Tiling tiling, std::span<const int64_t> input_sizes) {
  if (tiling.usedCoreNum == tiling.Ka || std::ranges::count(input_sizes, int64_t{tiling.M} * tiling.Ka) == 0)
    return false;
  using namespace field_names;
  for (const Field field : {depthA1, depthB1, stepM, stepN, stepKa, stepKb, dbL0A, dbL0B, dbL0C}) {
    if (tiling[field] == 0) tiling[field] = 1;
  }
  return !tiling_places(to_bytes(tiling), 0).empty();
}

// Finds the call of GetTiling whose answer best matches these bytes. The later call wins a tie.
FoundTiling match_at(std::string_view data, const CubePlace& place, std::span<const TilingCall> calls) {
  FoundTiling best{place, tiling_from_bytes(data.substr(place.offset))};
  for (const TilingCall& call : calls) {
    const double share = likeness(best.tiling, call);
    if (share == 0 || share < best.likeness) continue;
    best.likeness = share;
    best.call = &call;
  }
  return best;
}

}  // namespace

std::vector<FoundTiling> find_tilings(std::string_view data, const std::vector<CubePlace>& named,
                                      std::span<const TilingCall> calls, std::span<const int64_t> input_sizes) {
  std::vector<FoundTiling> tilings;
  tilings.reserve(named.size());
  for (const CubePlace& place : named) tilings.push_back(match_at(data, place, calls));

  std::vector<FoundTiling> matches;
  for (size_t offset = 0; !calls.empty() && offset + kTilingBytes <= data.size(); ++offset) {
    FoundTiling match = match_at(data, {"", offset}, calls);
    if (match.call != nullptr) matches.push_back(std::move(match));
  }
  std::ranges::stable_sort(matches, std::greater(), &FoundTiling::likeness);
  for (const TilingPlace& place : tiling_places(data, kMostOdditiesByHand))
    matches.push_back(match_at(data, {"", place.offset}, calls));
  for (size_t offset = 0; offset + kTilingBytes <= data.size(); offset += sizeof(int32_t)) {
    if (is_half_filled(tiling_from_bytes(data.substr(offset)), input_sizes))
      matches.push_back(match_at(data, {"", offset}, calls));
  }
  for (FoundTiling& match : matches) {
    const size_t offset = match.place.offset;
    const auto overlaps = [&](const FoundTiling& found) {
      return offset < found.place.offset + kTilingBytes && found.place.offset < offset + kTilingBytes;
    };
    if (std::ranges::any_of(tilings, overlaps)) continue;
    match.place.name = fmt::format("the TCubeTiling at byte {}", offset);
    tilings.push_back(std::move(match));
  }
  std::ranges::sort(tilings, {}, [](const FoundTiling& found) { return found.place.offset; });
  return tilings;
}

}  // namespace tilingcalc
