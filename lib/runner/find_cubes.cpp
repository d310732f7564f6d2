#include "tilingcalc/runner/find_cubes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tilingcalc {
namespace {

// The share of an answer's non-zero fields that are still there; or 0, when too few are for it to be the source.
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

struct Match {
  double likeness = 0;
  Cube cube;
};

// Of equally like calls, the last.
Match match_at(std::string_view data, CubePlace place, std::span<const TilingCall> calls) {
  const Tiling tiling = tiling_from_bytes(data.substr(place.offset));
  Match best{0, {std::move(place), tiling}};
  for (const TilingCall& call : calls) {
    const double share = likeness(tiling, call);
    if (share == 0 || share < best.likeness) continue;
    best.likeness = share;
    best.cube.call = &call;
  }
  return best;
}

}  // namespace

std::vector<Cube> find_cubes(std::string_view data, const std::vector<CubePlace>& named,
                             std::span<const TilingCall> calls) {
  std::vector<Cube> cubes;
  cubes.reserve(named.size());
  for (const CubePlace& place : named) cubes.push_back(match_at(data, place, calls).cube);

  std::vector<Match> matches;
  for (size_t offset = 0; !calls.empty() && offset + kTilingBytes <= data.size(); ++offset) {
    Match match = match_at(data, {"", offset}, calls);
    if (match.cube.call != nullptr) matches.push_back(std::move(match));
  }
  std::ranges::stable_sort(matches, std::greater(), &Match::likeness);
  for (Match& match : matches) {
    const size_t offset = match.cube.place.offset;
    const auto overlaps = [&](const Cube& cube) {
      return offset < cube.place.offset + kTilingBytes && cube.place.offset < offset + kTilingBytes;
    };
    if (std::ranges::any_of(cubes, overlaps)) continue;
    match.cube.place.name = fmt::format("the TCubeTiling at byte {}", offset);
    cubes.push_back(std::move(match.cube));
  }
  std::ranges::sort(cubes, {}, [](const Cube& cube) { return cube.place.offset; });
  return cubes;
}

}  // namespace tilingcalc
